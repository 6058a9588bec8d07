package jompt.internal.weaving.jdk;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** A local variable of woven code. */
record Local(int slot, Type type) {
  void load(MethodVisitor code) {
    code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
  }

  void store(MethodVisitor code) {
    code.visitVarInsn(type.getOpcode(Opcodes.ISTORE), slot);
  }

  /** Sets it to zero or null. */
  void clear(MethodVisitor code) {
    code.visitInsn(
        switch (type.getSort()) {
          case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
          case Type.LONG -> Opcodes.LCONST_0;
          case Type.FLOAT -> Opcodes.FCONST_0;
          case Type.DOUBLE -> Opcodes.DCONST_0;
          default -> Opcodes.ICONST_0;
        });
    store(code);
  }

  boolean isReference() {
    return type.getSort() >= Type.ARRAY;
  }
}
