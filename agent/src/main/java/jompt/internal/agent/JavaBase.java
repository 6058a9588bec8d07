package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;

/** The agent's way into {@code java.base}. It opens nothing to the application's own modules. */
final class JavaBase {
  private final Instrumentation instrumentation;
  private final JavaLangAccess access;

  JavaBase(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    export("jdk.internal.access", JavaBase.class.getModule());
    access = SharedSecrets.getJavaLangAccess();
  }

  /** Exports one of its packages to a module, and lets its classes call that module. */
  void export(String packageName, Module to) {
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(to),
        Map.of(packageName, Set.of(to)),
        Map.of(),
        Set.of(),
        Map.of());
  }

  /**
   * Defines a class in the boot loader. Unlike a longer boot class path, this prints no warning.
   */
  void defineInBootLoader(String name, byte[] bytes) {
    access.defineClass(null, name, bytes, null, "jompt");
  }

  /**
   * Registers one of the JDK's own shutdown hooks, which run in order after the application's. It
   * works while those run, too.
   */
  void registerShutdownHook(int slot, Runnable hook) {
    access.registerShutdownHook(slot, /* registerShutdownInProgress= */ true, hook);
  }
}
