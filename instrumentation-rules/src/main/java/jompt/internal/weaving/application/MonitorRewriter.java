package jompt.internal.weaving.application;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.classfiles.Handler;
import jompt.internal.model.sites.CallSite;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Also reports {@code synchronized} blocks and methods.
 *
 * <p>The JIT refuses a method in which something can throw while a monitor is held and no handler
 * would release it. So the hook after {@code monitorenter} is moved inside the try blocks that
 * start there, and the one after {@code monitorexit} outside those that end there.
 */
final class MonitorRewriter extends CallRewriter {
  private static final String TAKES_MONITOR = "(Ljava/lang/Object;I)V";

  private final boolean isStatic;
  private final boolean reportsOwnMonitor;
  private final List<Handler> handlers = new ArrayList<>();

  /**
   * For the offset just after each hook that follows a monitor instruction, the place just before
   * it.
   */
  private final Map<Integer, Label> beforeHook = new HashMap<>();

  private final Label body = new Label();
  private int entersLessExits;

  MonitorRewriter(MethodVisitor out, ClassRewriter type, int access, String method) {
    super(out, type, method);
    isStatic = (access & Opcodes.ACC_STATIC) != 0;
    // Before Java 5, a class file cannot name its class as a constant.
    reportsOwnMonitor =
        (access & Opcodes.ACC_SYNCHRONIZED) != 0
            && (!isStatic || type.majorVersion >= Opcodes.V1_5);
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (reportsOwnMonitor) {
      // The JVM has entered the monitor already, so the attempt is reported late.
      reportOwnMonitor("monitorEntering");
      callHook("monitorEntered", "()V");
      mv.visitLabel(body);
    }
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String caught) {
    handlers.add(new Handler(start, end, handler, caught));
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    if (reportsOwnMonitor
        && !isStatic
        && slot == 0
        && opcode >= Opcodes.ISTORE
        && opcode <= Opcodes.ASTORE) {
      throw new IllegalStateException("a synchronized method overwrites this");
    }
    super.visitVarInsn(opcode, slot);
  }

  @Override
  public void visitFrame(
      int kind, int localCount, Object[] locals, int stackCount, Object[] stack) {
    if (reportsOwnMonitor
        && !isStatic
        && (localCount == 0 || !type.internalName.equals(locals[0]))) {
      throw new IllegalStateException("a synchronized method's frame has forgotten this");
    }
    super.visitFrame(kind, localCount, locals, stackCount, stack);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
      rewriteMonitor(opcode);
      return;
    }
    if (reportsOwnMonitor && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      reportOwnMonitor("monitorExited");
    }
    super.visitInsn(opcode);
  }

  private void rewriteMonitor(int opcode) {
    entersLessExits += opcode == Opcodes.MONITORENTER ? 1 : -1;
    mv.visitInsn(Opcodes.DUP);
    if (opcode == Opcodes.MONITORENTER) {
      pushSite(CallSite.Kind.MUTEX);
      callHook("monitorEntering", TAKES_MONITOR);
    }
    mv.visitInsn(opcode);
    Label before = new Label();
    mv.visitLabel(before);
    if (opcode == Opcodes.MONITORENTER) {
      callHook("monitorEntered", "()V");
    } else {
      pushSite(CallSite.Kind.MUTEX);
      callHook("monitorExited", TAKES_MONITOR);
    }
    Label after = new Label();
    mv.visitLabel(after);
    beforeHook.put(after.getOffset(), before);
  }

  private void reportOwnMonitor(String hook) {
    if (isStatic) {
      mv.visitLdcInsn(Type.getObjectType(type.internalName));
    } else {
      mv.visitVarInsn(Opcodes.ALOAD, 0);
    }
    pushSite(CallSite.Kind.MUTEX);
    callHook(hook, TAKES_MONITOR);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    if (entersLessExits > 0) {
      throw new IllegalStateException("the JVM would release a monitor unseen");
    }
    for (Handler original : handlers) {
      mv.visitTryCatchBlock(
          beforeHook.getOrDefault(original.start().getOffset(), original.start()),
          beforeHook.getOrDefault(original.end().getOffset(), original.end()),
          original.handler(),
          original.type());
    }
    if (reportsOwnMonitor) {
      reportExitOnThrow();
    }
    super.visitMaxs(maxStack, maxLocals);
  }

  private void reportExitOnThrow() {
    Label handler = new Label();
    mv.visitLabel(handler);
    mv.visitTryCatchBlock(body, handler, handler, null);
    if (type.majorVersion >= Opcodes.V1_6) {
      Object[] locals = isStatic ? new Object[0] : new Object[] {type.internalName};
      mv.visitFrame(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
    }
    reportOwnMonitor("monitorExited");
    mv.visitInsn(Opcodes.ATHROW);
  }
}
