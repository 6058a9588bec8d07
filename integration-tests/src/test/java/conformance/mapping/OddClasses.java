package conformance.mapping;

import static org.objectweb.asm.Opcodes.ACC_MODULE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_6;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.ModuleVisitor;

/** Class files that today's {@code javac} does not write. Each has {@code static run(Object)}. */
final class OddClasses {
  static final String NAME = "odd.Odd";

  private static final int LONGEST_METHOD = 65_535;

  private OddClasses() {}

  static byte[] classFile(int version, int access, Consumer<MethodVisitor> code) {
    boolean hasFrames = (version & 0xFFFF) > V1_6;
    ClassWriter writer =
        new ClassWriter(hasFrames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
    writer.visit(version, ACC_PUBLIC, NAME.replace('.', '/'), null, "java/lang/Object", null);
    MethodVisitor method =
        writer.visitMethod(
            ACC_PUBLIC | ACC_STATIC | access, "run", "(Ljava/lang/Object;)V", null, null);
    method.visitCode();
    code.accept(method);
    method.visitInsn(RETURN);
    method.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  static byte[] moduleInfo(String name) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = writer.visitModule(name, 0, null);
    module.visitRequire("java.base", 0, null);
    module.visitExport("odd", 0);
    return writer.toByteArray();
  }

  static void enter(MethodVisitor method) {
    method.visitVarInsn(ALOAD, 0);
    method.visitInsn(MONITORENTER);
  }

  static void exit(MethodVisitor method) {
    method.visitVarInsn(ALOAD, 0);
    method.visitInsn(MONITOREXIT);
  }

  /** Six bytes less than the most that a method can have, so that no hook fits. */
  static void hugeBlock(MethodVisitor method) {
    block(method);
    for (int i = 0; i < LONGEST_METHOD - 11; i++) {
      method.visitInsn(NOP);
    }
  }

  /** A block with no handler for exceptions. */
  static void block(MethodVisitor method) {
    enter(method);
    exit(method);
  }

  /** The way that compilers before Java 1.4.2 left a block. */
  static void blockWithSubroutine(MethodVisitor method) {
    Label release = new Label();
    enter(method);
    method.visitJumpInsn(JSR, release);
    method.visitInsn(RETURN);
    method.visitLabel(release);
    method.visitVarInsn(ASTORE, 1);
    exit(method);
    method.visitVarInsn(RET, 1);
  }

  /** Puts null in local 0 and then throws, which a {@code synchronized} method must survive. */
  static void overwriteAndThrow(MethodVisitor method) {
    method.visitInsn(ACONST_NULL);
    method.visitVarInsn(ASTORE, 0);
    method.visitVarInsn(ALOAD, 0);
    method.visitInsn(ATHROW);
  }
}
