package jompt.internal.weaving.application;

import jompt.internal.classfiles.ClassFiles;
import jompt.internal.rules.fields.Fields;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/** Defines the classes that rewritten code calls. */
public final class HookClasses {
  private HookClasses() {}

  /** Defines a copy of one of the agent's classes in {@code java.lang}, unless that is done. */
  public static synchronized void define(Class<?> template, String definedAs) {
    String name = definedAs.replace('/', '.');
    if (Fields.optionalClass(name) == null) {
      String compiledAs = Type.getInternalName(template);
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(ClassFiles.read(compiledAs))
          .accept(
              new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, compiledAs, definedAs)),
              0);
      byte[] classFile = writer.toByteArray();
      Fields.MEMORY.defineClass(name, classFile, 0, classFile.length, null, null);
    }
  }
}
