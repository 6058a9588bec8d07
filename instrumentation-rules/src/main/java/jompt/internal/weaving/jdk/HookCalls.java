package jompt.internal.weaving.jdk;

import java.util.Objects;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.weaving.rules.Advice;
import jompt.internal.weaving.rules.HookMethod;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Emits the calls of one pair of hooks. Each becomes:
 *
 * <pre>
 * try {
 *   thread = Hooks.enter();
 *   if (thread != null) { token = hook(thread, ...); thread.busy = false; }
 * } catch (Throwable t) {
 *   Running.lastFault = t; Running.faults++; thread.depthBeforeFault = depth;
 * }
 * </pre>
 *
 * The handler calls nothing, so it works with a full stack.
 */
final class HookCalls {
  private static final Type THREAD = Type.getType(ThreadRecord.class);
  private static final Type SCOPE = Type.getType(Scope.class);
  private static final String RECORD = THREAD.getInternalName();
  private static final String RUNNING = Type.getInternalName(Running.class);
  private static final String RETURNS_THREAD = "()" + THREAD.getDescriptor();

  private final MethodWeaver method;
  private final MethodVisitor code;
  private final Advice advice;
  private final Operands operands;
  private final Local thread;
  private final Local depth;
  private final @Nullable Local token;

  /** Whether the second hook gets the thread from the first, and is skipped if that was. */
  private final boolean resumes;

  HookCalls(MethodWeaver method, Advice advice, Operands operands) {
    this.method = method;
    this.code = method.code();
    this.advice = advice;
    this.operands = operands;
    HookMethod before = advice.before();
    thread = method.newLocal(THREAD);
    depth = method.newLocal(Type.INT_TYPE);
    token =
        before == null || before.returnType().getSort() == Type.VOID
            ? null
            : method.newLocal(before.returnType());
    resumes = before != null && before.takesThread() && before.shortcut() == null;
  }

  void emitBefore() {
    HookMethod before = advice.before();
    if (before == null) {
      return;
    }
    if (token != null) {
      token.clear(code);
    }
    Label done = new Label();
    Label start = beginGuard(before, done);
    call(before);
    if (token != null) {
      token.store(code);
    }
    endGuard(before.takesThread(), start, done);
  }

  void emitAfter() {
    if (!advice.runsAfter()) {
      return;
    }
    HookMethod after = advice.after();
    Label done = new Label();
    if (token != null && token.isReference()) {
      jumpIfNull(token, done);
    }
    Label start;
    if (resumes) {
      jumpIfNull(thread, done);
      start = new Label();
      code.visitLabel(start);
      thread.load(code);
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, RECORD, "resume", RETURNS_THREAD, false);
      code.visitJumpInsn(Opcodes.IFNULL, done);
    } else {
      start = beginGuard(Objects.requireNonNull(after), done);
    }
    if (after != null) {
      call(after);
    } else {
      Objects.requireNonNull(token).load(code);
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, SCOPE.getInternalName(), "close", "()V", false);
    }
    endGuard(resumes || (after != null && after.takesThread()), start, done);
  }

  private Label beginGuard(HookMethod hook, Label done) {
    boolean takesThread = hook.takesThread();
    Label start = new Label();
    if (takesThread) {
      thread.clear(code);
      depth.clear(code);
    }
    code.visitLabel(start);
    if (hook.shortcut() != null) {
      tryShortcut(hook.shortcut(), done);
    }
    if (takesThread) {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, Type.getInternalName(Hooks.class), "enter", RETURNS_THREAD, false);
      thread.store(code);
      jumpIfNull(thread, done);
      thread.load(code);
      code.visitFieldInsn(Opcodes.GETFIELD, RECORD, "top", SCOPE.getDescriptor());
      code.visitFieldInsn(Opcodes.GETFIELD, SCOPE.getInternalName(), "depth", "I");
      depth.store(code);
    }
    return start;
  }

  private void tryShortcut(HookMethod shortcut, Label done) {
    call(shortcut);
    if (shortcut.returnType().equals(Type.BOOLEAN_TYPE)) {
      code.visitJumpInsn(Opcodes.IFNE, done);
    } else {
      Objects.requireNonNull(token).store(code);
      token.load(code);
      code.visitJumpInsn(Opcodes.IFNONNULL, done);
    }
  }

  private void endGuard(boolean takesThread, Label start, Label done) {
    if (takesThread) {
      setBusy(Opcodes.ICONST_0);
    }
    Label end = new Label();
    Label handler = new Label();
    code.visitLabel(end);
    code.visitJumpInsn(Opcodes.GOTO, done);
    code.visitLabel(handler);
    method.catchAll(start, end, handler);
    code.visitFieldInsn(Opcodes.PUTSTATIC, RUNNING, "lastFault", "Ljava/lang/Throwable;");
    code.visitFieldInsn(Opcodes.GETSTATIC, RUNNING, "faults", "J");
    code.visitInsn(Opcodes.LCONST_1);
    code.visitInsn(Opcodes.LADD);
    code.visitFieldInsn(Opcodes.PUTSTATIC, RUNNING, "faults", "J");
    if (takesThread) {
      jumpIfNull(thread, done);
      setBusy(Opcodes.ICONST_1);
      thread.load(code);
      depth.load(code);
      code.visitFieldInsn(Opcodes.PUTFIELD, RECORD, "depthBeforeFault", "I");
      // The hook that comes after has nothing to end.
      thread.clear(code);
    }
    code.visitLabel(done);
  }

  private void setBusy(int constant) {
    thread.load(code);
    code.visitInsn(constant);
    code.visitFieldInsn(Opcodes.PUTFIELD, RECORD, "busy", "Z");
  }

  private void jumpIfNull(Local local, Label target) {
    local.load(code);
    code.visitJumpInsn(Opcodes.IFNULL, target);
  }

  private void call(HookMethod hook) {
    for (HookMethod.Parameter parameter : hook.parameters()) {
      Type given = load(parameter);
      Type wanted = parameter.type();
      boolean bothReferences = given.getSort() >= Type.ARRAY && wanted.getSort() >= Type.ARRAY;
      if (!given.equals(wanted) && !bothReferences) {
        throw new Misfit(
            advice,
            advice.place()
                + " has a "
                + given.getClassName()
                + " where "
                + hook.name()
                + " takes a "
                + wanted.getClassName());
      }
      if (!given.equals(wanted) && !wanted.getInternalName().equals("java/lang/Object")) {
        code.visitTypeInsn(Opcodes.CHECKCAST, wanted.getInternalName());
      }
    }
    code.visitMethodInsn(Opcodes.INVOKESTATIC, hook.owner(), hook.name(), hook.descriptor(), false);
  }

  private Type load(HookMethod.Parameter parameter) {
    Local local =
        switch (parameter.source()) {
          case THREAD -> thread;
          case THIS, FIELD -> method.self;
          case RECEIVER -> operands.receiver();
          case ARG ->
              (Integer) parameter.detail() < operands.arguments().size()
                  ? operands.arguments().get((Integer) parameter.detail())
                  : null;
          case RESULT -> operands.result();
          case THROWN -> operands.thrown();
          case ENTERED -> token;
        };
    if (local == null) {
      throw new Misfit(
          advice, advice.place() + " has no " + parameter.source() + " " + parameter.detail());
    }
    local.load(code);
    if (parameter.source() != HookMethod.Source.FIELD) {
      return local.type();
    }
    String field = (String) parameter.detail();
    String type = method.survey.typeOfField(field);
    if (type == null) {
      throw new Misfit(advice, local.type().getClassName() + " has no field " + field);
    }
    code.visitFieldInsn(Opcodes.GETFIELD, local.type().getInternalName(), field, type);
    return Type.getType(type);
  }
}
