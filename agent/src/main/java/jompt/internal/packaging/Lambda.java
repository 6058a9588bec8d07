package jompt.internal.packaging;

import static net.bytebuddy.jar.asm.Opcodes.ACC_FINAL;
import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;

/**
 * One lambda or method reference, as a class that keeps what it captures and calls a bridge in its
 * owner. The bridge converts the arguments, and may reach the owner's private methods.
 *
 * @param factory from the captured values to the interface
 * @param method the name of the interface's method
 * @param erased that method's type
 * @param specific that method's type with the interface's type arguments filled in
 * @param target what the lambda calls
 */
record Lambda(
    String owner,
    boolean ownerIsInterface,
    int number,
    Type factory,
    String method,
    Type erased,
    Type specific,
    Handle target) {
  static final String FACTORY = "capture$";

  private static final TypePool TYPES = TypePool.Default.ofSystemLoader();
  private static final String OBJECT = "java/lang/Object";

  String className() {
    return owner + "$Lambda" + number;
  }

  byte[] toClassFile() {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] interfaces = {factory.getReturnType().getInternalName()};
    type.visit(Opcodes.V17, ACC_FINAL | ACC_SYNTHETIC, className(), null, OBJECT, interfaces);
    Type[] captured = factory.getArgumentTypes();
    String constructor = Type.getMethodDescriptor(Type.VOID_TYPE, captured);

    MethodVisitor code = type.visitMethod(0, "<init>", constructor, null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
    int slot = 1;
    for (int i = 0; i < captured.length; i++) {
      type.visitField(ACC_FINAL, "value" + i, captured[i].getDescriptor(), null, null);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      slot = load(code, slot, captured[i]);
      code.visitFieldInsn(Opcodes.PUTFIELD, className(), "value" + i, captured[i].getDescriptor());
    }
    finish(code, Type.VOID_TYPE);

    code = type.visitMethod(ACC_STATIC, FACTORY, factory.getDescriptor(), null, null);
    code.visitTypeInsn(Opcodes.NEW, className());
    code.visitInsn(Opcodes.DUP);
    load(code, 0, captured);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, className(), "<init>", constructor, false);
    finish(code, factory.getReturnType());

    code = type.visitMethod(ACC_PUBLIC, method, erased.getDescriptor(), null, null);
    for (int i = 0; i < captured.length; i++) {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitFieldInsn(Opcodes.GETFIELD, className(), "value" + i, captured[i].getDescriptor());
    }
    load(code, 1, erased.getArgumentTypes());
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, owner, bridgeName(), bridgeType().getDescriptor(), ownerIsInterface);
    finish(code, erased.getReturnType());
    return type.toByteArray();
  }

  void addBridgeTo(ClassVisitor type) {
    MethodVisitor code =
        type.visitMethod(
            ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC,
            bridgeName(),
            bridgeType().getDescriptor(),
            null,
            null);
    Type receiver = Type.getObjectType(target.getOwner());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    if (constructs) {
      code.visitTypeInsn(Opcodes.NEW, target.getOwner());
      code.visitInsn(Opcodes.DUP);
    } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted.add(0, receiver);
    }
    int slot = load(code, 0, factory.getArgumentTypes());
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      slot = load(code, slot, erased.getArgumentTypes()[i]);
      convert(code, erased.getArgumentTypes()[i], specific.getArgumentTypes()[i]);
      convert(code, specific.getArgumentTypes()[i], wanted.get(factory.getArgumentCount() + i));
    }
    code.visitMethodInsn(
        opcodeOfCall(),
        target.getOwner(),
        target.getName(),
        target.getDesc(),
        target.isInterface());
    convert(
        code, constructs ? receiver : Type.getReturnType(target.getDesc()), erased.getReturnType());
    finish(code, erased.getReturnType());
  }

  private String bridgeName() {
    return "lambda$bridge$" + number;
  }

  private Type bridgeType() {
    List<Type> parameters = new ArrayList<>(List.of(factory.getArgumentTypes()));
    parameters.addAll(List.of(erased.getArgumentTypes()));
    return Type.getMethodType(erased.getReturnType(), parameters.toArray(Type[]::new));
  }

  private int opcodeOfCall() {
    return switch (target.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.INVOKESPECIAL;
    };
  }

  /** Returns the slot after those that it has loaded. */
  private static int load(MethodVisitor code, int firstSlot, Type... types) {
    int slot = firstSlot;
    for (Type type : types) {
      code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
      slot += type.getSize();
    }
    return slot;
  }

  @SuppressWarnings("NullAway") // Casting and boxing need no context.
  private static void convert(MethodVisitor code, Type from, Type to) {
    if (!from.equals(to)) {
      Assigner.DEFAULT
          .assign(describe(from), describe(to), Assigner.Typing.DYNAMIC)
          .apply(code, null);
    }
  }

  private static TypeDescription.Generic describe(Type type) {
    String name =
        type.getSort() == Type.ARRAY ? type.getDescriptor().replace('/', '.') : type.getClassName();
    return TYPES.describe(name).resolve().asGenericType();
  }

  private static void finish(MethodVisitor code, Type returned) {
    code.visitInsn(returned.getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
  }
}
