package jompt.internal.agent;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Defines the API, the model and the hooks in the boot loader, where the JDK's classes can see
 * them. All are defined at once, so that a hook never runs a class loader.
 */
final class BootClasses {
  private final JavaBase javaBase;
  private final Set<String> pending;

  private BootClasses(JavaBase javaBase) {
    this.javaBase = javaBase;
    pending = new LinkedHashSet<>(Arrays.asList(PackedFiles.text("boot-classes.txt").split("\n")));
  }

  /** Call once, before the private loader links any class that mentions one of them. */
  static void define(JavaBase javaBase) throws ReflectiveOperationException {
    BootClasses classes = new BootClasses(javaBase);
    while (!classes.pending.isEmpty()) {
      classes.defineWithSupertypes(classes.pending.iterator().next());
    }
    Module boot = Class.forName("jompt.ompt.Ompt", false, null).getModule();
    javaBase.export("jdk.internal.misc", boot);
    javaBase.export("jdk.internal.misc", BootClasses.class.getModule());
  }

  private void defineWithSupertypes(String internalName) {
    pending.remove(internalName);
    byte[] bytes = PackedFiles.bytes(internalName + ".class");
    while (true) {
      try {
        javaBase.defineInBootLoader(internalName.replace('/', '.'), bytes);
        return;
      } catch (NoClassDefFoundError missing) {
        // The JVM names the supertype that it lacks, which spares us parsing the class file.
        String supertype = String.valueOf(missing.getMessage());
        if (!pending.contains(supertype)) {
          throw missing;
        }
        defineWithSupertypes(supertype);
      }
    }
  }
}
