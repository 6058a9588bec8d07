package jompt.internal.packaging;

import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Writes a record's {@code equals} and {@code hashCode} out as ordinary code. The JVM would
 * generate classes for them at their first call, and they would be slow until the optimizing
 * compiler came.
 */
final class RecordMethods extends MethodVisitor {
  private static final String OBJECTS = "java/util/Objects";

  private RecordMethods(MethodVisitor next) {
    super(Opcodes.ASM9, next);
  }

  /** Returns a class with those methods written out. One that is no record stays as it is. */
  static byte[] expand(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    if (!"java/lang/Record".equals(reader.getSuperName())) {
      return classFile;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new RecordMethods(
                super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return writer.toByteArray();
  }

  /** The details are the record's class, its components' names, and a getter for each. */
  @Override
  public void visitInvokeDynamicInsn(
      String method, String descriptor, Handle bootstrap, Object... details) {
    if (!bootstrap.getOwner().equals("java/lang/runtime/ObjectMethods")
        || method.equals("toString")) {
      super.visitInvokeDynamicInsn(method, descriptor, bootstrap, details);
      return;
    }
    List<Handle> components = Arrays.stream(details).skip(2).map(Handle.class::cast).toList();
    if (method.equals("equals")) {
      compare(((Type) details[0]).getInternalName(), components);
    } else {
      hash(components);
    }
  }

  private void compare(String record, List<Handle> components) {
    Label differs = new Label();
    visitTypeInsn(Opcodes.INSTANCEOF, record);
    visitInsn(Opcodes.SWAP);
    visitInsn(Opcodes.POP);
    visitJumpInsn(Opcodes.IFEQ, differs);
    for (Handle component : components) {
      load(0, component);
      load(1, component);
      String type = component.getDesc();
      if (isPrimitive(type)) {
        callStatic(wrapperOf(type), "compare", "(" + type + type + ")I");
        visitJumpInsn(Opcodes.IFNE, differs);
      } else {
        callStatic(OBJECTS, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
        visitJumpInsn(Opcodes.IFEQ, differs);
      }
    }
    visitInsn(Opcodes.ICONST_1);
    visitInsn(Opcodes.IRETURN);
    visitLabel(differs);
    visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    visitInsn(Opcodes.ICONST_0);
  }

  private void hash(List<Handle> components) {
    visitInsn(Opcodes.POP);
    visitInsn(Opcodes.ICONST_0);
    for (Handle component : components) {
      visitIntInsn(Opcodes.BIPUSH, 31);
      visitInsn(Opcodes.IMUL);
      load(0, component);
      String type = component.getDesc();
      if (isPrimitive(type)) {
        callStatic(wrapperOf(type), "hashCode", "(" + type + ")I");
      } else {
        callStatic(OBJECTS, "hashCode", "(Ljava/lang/Object;)I");
      }
      visitInsn(Opcodes.IADD);
    }
  }

  private void load(int local, Handle component) {
    visitVarInsn(Opcodes.ALOAD, local);
    visitTypeInsn(Opcodes.CHECKCAST, component.getOwner());
    visitFieldInsn(
        Opcodes.GETFIELD, component.getOwner(), component.getName(), component.getDesc());
  }

  private void callStatic(String owner, String name, String descriptor) {
    visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }

  private static boolean isPrimitive(String descriptor) {
    return Type.getType(descriptor).getSort() < Type.ARRAY;
  }

  private static String wrapperOf(String primitive) {
    return Type.getInternalName(
        MethodType.fromMethodDescriptorString("()" + primitive, null).wrap().returnType());
  }
}
