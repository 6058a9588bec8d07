package jompt.internal.packaging;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Keeps the JIT from compiling the loops of ASM's {@code readCode} while they run. Weaving makes
 * them hot just as it ends. The optimizing compiler would then spend a second on them, in which the
 * application's own code waits for it. It gives up at once on a loop that has a value on the stack.
 */
final class ReaderEdit extends ClassVisitor {
  static final String CLASS_FILE = "net/bytebuddy/jar/asm/ClassReader.class";

  private ReaderEdit(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  static byte[] apply(byte[] classFile) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    new ClassReader(classFile).accept(new ReaderEdit(writer), ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    return !name.equals("readCode")
        ? code
        : new MethodVisitor(api, code) {
          @Override
          public void visitCode() {
            super.visitCode();
            super.visitInsn(Opcodes.ICONST_0);
          }
        };
  }
}
