package jompt.internal.nativetools;

import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleDescriptor;
import java.net.URI;
import java.util.Map;
import java.util.Set;

/**
 * Lets jompt load its library without the warning of JDK 24 and later.
 *
 * <p>The JDK grants native access to unnamed modules only all at once, which would include the
 * application. So the one class that needs it is put into a named module of its own.
 */
final class NativeAccess {
  private static final int FIRST_JDK_THAT_WARNS = 24;
  private static final String PACKAGE = "jompt.internal.nativetools.access";
  private static final String JDK_ACCESS = "jdk.internal.access";

  private static boolean granted;

  private NativeAccess() {}

  /** Must run before any class of that package is loaded. */
  static synchronized void grant(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (granted || Runtime.version().feature() < FIRST_JDK_THAT_WARNS) {
      return;
    }
    granted = true;
    export(instrumentation, Object.class.getModule(), JDK_ACCESS);
    Class<?> accessType = Class.forName(JDK_ACCESS + ".JavaLangAccess");
    Object access =
        Class.forName(JDK_ACCESS + ".SharedSecrets").getMethod("getJavaLangAccess").invoke(null);
    ModuleDescriptor descriptor =
        ModuleDescriptor.newModule(PACKAGE).packages(Set.of(PACKAGE)).build();
    Module module =
        (Module)
            accessType
                .getMethod("defineModule", ClassLoader.class, ModuleDescriptor.class, URI.class)
                .invoke(access, NativeAccess.class.getClassLoader(), descriptor, null);
    accessType
        .getMethod("addReads", Module.class, Module.class)
        .invoke(access, module, Object.class.getModule());
    export(instrumentation, module, PACKAGE);
    accessType.getMethod("addEnableNativeAccess", Module.class).invoke(access, module);
  }

  private static void export(Instrumentation instrumentation, Module module, String packageName) {
    Map<String, Set<Module>> exports = Map.of(packageName, Set.of(NativeAccess.class.getModule()));
    instrumentation.redefineModule(module, Set.of(), exports, Map.of(), Set.of(), Map.of());
  }
}
