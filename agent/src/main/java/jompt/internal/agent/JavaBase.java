package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;

/** The agent's way into {@code java.base}. It opens nothing to the application's own modules. */
final class JavaBase {
  private static final String ACCESS = "jdk.internal.access";

  private final Instrumentation instrumentation;
  private final Object access;
  private final Class<?> accessType;
  private final Method defineClass;

  JavaBase(Instrumentation instrumentation) throws ReflectiveOperationException {
    this.instrumentation = instrumentation;
    export(ACCESS, JavaBase.class.getModule());
    access = Class.forName(ACCESS + ".SharedSecrets").getMethod("getJavaLangAccess").invoke(null);
    accessType = Class.forName(ACCESS + ".JavaLangAccess");
    defineClass =
        accessType.getMethod(
            "defineClass",
            ClassLoader.class,
            String.class,
            byte[].class,
            ProtectionDomain.class,
            String.class);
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
  Class<?> defineInBootLoader(String name, byte[] bytes) throws ReflectiveOperationException {
    return (Class<?>) defineClass.invoke(access, null, name, bytes, null, "jompt");
  }

  /** Registers one of the JDK's own shutdown hooks, which run in order after the application's. */
  void registerShutdownHook(int slot, Runnable hook) throws ReflectiveOperationException {
    accessType
        .getMethod("registerShutdownHook", int.class, boolean.class, Runnable.class)
        .invoke(access, slot, false, hook);
  }
}
