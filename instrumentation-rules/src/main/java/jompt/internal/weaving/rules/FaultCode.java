package jompt.internal.weaving.rules;

import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.ThreadRecord;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Emits what deals with a hook that has thrown. It calls nothing, since the stack may be full. */
public final class FaultCode {
  private static final String RUNNING = Type.getInternalName(Running.class);
  private static final String RECORD = Type.getInternalName(ThreadRecord.class);

  private FaultCode() {}

  /** Takes the fault from the operand stack, and leaves it for the agent's thread. */
  public static void note(MethodVisitor code) {
    code.visitFieldInsn(Opcodes.PUTSTATIC, RUNNING, "lastFault", "Ljava/lang/Throwable;");
    code.visitFieldInsn(Opcodes.GETSTATIC, RUNNING, "faults", "J");
    code.visitInsn(Opcodes.LCONST_1);
    code.visitInsn(Opcodes.LADD);
    code.visitFieldInsn(Opcodes.PUTSTATIC, RUNNING, "faults", "J");
  }

  /** Takes a thread's record and a depth. The thread's next hook closes the scopes above that. */
  public static void leaveForRecovery(MethodVisitor code) {
    code.visitInsn(Opcodes.SWAP);
    code.visitInsn(Opcodes.DUP_X1);
    code.visitInsn(Opcodes.ICONST_1);
    code.visitFieldInsn(Opcodes.PUTFIELD, RECORD, "busy", "Z");
    code.visitFieldInsn(Opcodes.PUTFIELD, RECORD, "depthBeforeFault", "I");
  }
}
