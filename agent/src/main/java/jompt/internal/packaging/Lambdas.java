package jompt.internal.packaging;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Turns the lambdas of one class into ordinary classes. The JVM takes ten times as long to generate
 * a lambda's class as to load one, and the agent would make the application wait for a hundred.
 */
final class Lambdas extends ClassVisitor {
  private final List<Lambda> found = new ArrayList<>();
  private final ClassReader reader;

  private Lambdas(ClassReader reader, ClassWriter writer) {
    super(Opcodes.ASM9, writer);
    this.reader = reader;
  }

  /** Returns the class without its lambdas, and a class for each, by internal name. */
  static Map<String, byte[]> expand(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Lambdas lambdas = new Lambdas(reader, writer);
    reader.accept(lambdas, 0);
    Map<String, byte[]> classes = new HashMap<>();
    classes.put(reader.getClassName(), lambdas.found.isEmpty() ? classFile : writer.toByteArray());
    lambdas.found.forEach(lambda -> classes.put(lambda.className(), lambda.toClassFile()));
    return classes;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
    return new MethodVisitor(Opcodes.ASM9, out) {
      @Override
      public void visitInvokeDynamicInsn(
          String method, String factory, Handle bootstrap, Object... details) {
        if (!bootstrap.getName().equals("metafactory")) {
          super.visitInvokeDynamicInsn(method, factory, bootstrap, details);
          return;
        }
        Lambda lambda =
            new Lambda(
                reader.getClassName(),
                (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0,
                found.size(),
                Type.getMethodType(factory),
                method,
                (Type) details[0],
                (Type) details[2],
                (Handle) details[1]);
        found.add(lambda);
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, lambda.className(), Lambda.FACTORY, factory, false);
      }
    };
  }

  @Override
  public void visitEnd() {
    found.forEach(lambda -> lambda.addBridgeTo(cv));
    super.visitEnd();
  }
}
