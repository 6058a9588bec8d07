package jompt.internal.weaving.application;

import jompt.internal.model.sites.CallSite;
import jompt.internal.model.sites.CallSites;
import jompt.internal.rules.ApplicationHooks;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Announces the site of each call of interest, and wraps the native waits that no rule can hook.
 */
class CallRewriter extends MethodVisitor {
  /** The most that added code pushes: a monitor and a site, above an exception. */
  private static final int ADDED_STACK = 3;

  final ClassRewriter type;

  private final String method;
  private int line = -1;

  CallRewriter(MethodVisitor out, ClassRewriter type, String method) {
    super(Opcodes.ASM9, out);
    this.type = type;
    this.method = method;
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    super.visitLineNumber(number, start);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (opcode == Opcodes.INVOKEVIRTUAL && Calls.isObjectWait(name, descriptor)) {
      callHook("waitOn", "(Ljava/lang/Object;" + descriptor.substring(1));
      return;
    }
    if (Calls.isNativeSleep(owner, name, descriptor)) {
      callHook("sleep", descriptor);
      return;
    }
    CallSite.Kind kind = Calls.kindOf(owner, name, descriptor, type.demand);
    if (kind != null) {
      pushSite(kind);
      callHook("at", "(I)V");
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    // Nothing may come between lock() and the try block that follows it, and its hook takes the
    // site.
    if (kind != null && kind != CallSite.Kind.MUTEX) {
      mv.visitIntInsn(Opcodes.SIPUSH, CallSites.NONE);
      callHook("at", "(I)V");
    }
  }

  final void pushSite(CallSite.Kind kind) {
    mv.visitIntInsn(Opcodes.SIPUSH, type.numberOf(kind, method, line));
  }

  final void callHook(String name, String descriptor) {
    type.markChanged();
    mv.visitMethodInsn(Opcodes.INVOKESTATIC, ApplicationHooks.DEFINED_AS, name, descriptor, false);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack + ADDED_STACK, maxLocals);
  }
}
