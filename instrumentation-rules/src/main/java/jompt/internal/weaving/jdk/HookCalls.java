package jompt.internal.weaving.jdk;

import java.util.Objects;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.fields.Fields;
import jompt.internal.weaving.rules.Advice;
import jompt.internal.weaving.rules.FaultCode;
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
 * try { if (!shortcut(...)) token = gate(...); } catch (Throwable t) { note the fault }
 * </pre>
 *
 * All else is behind the {@link HookMethod#gate gate}, so the JIT has little to compile into the
 * application's methods, and a parked thread's frames stay small.
 */
final class HookCalls {
  private static final Type SCOPE = Type.getType(Scope.class);
  private static final Type OBJECT = Type.getType(Object.class);

  private final MethodWeaver method;
  private final MethodVisitor code;
  private final Advice advice;
  private final Operands operands;
  private final @Nullable Local token;

  /** The run of the agent that the first hook has met. A later run must not get the second. */
  private final @Nullable Local run;

  HookCalls(MethodWeaver method, Advice advice, Operands operands) {
    this.method = method;
    this.code = method.code();
    this.advice = advice;
    this.operands = operands;
    HookMethod before = advice.before();
    token =
        before == null || before.returnType().getSort() == Type.VOID
            ? null
            : method.newLocal(before.gate().returnType());
    boolean isPair = before != null && advice.after() != null;
    run =
        before != null && isPair && before.takesThread() && before.shortcut() == null
            ? method.newLocal(Type.INT_TYPE)
            : null;
  }

  void emitBefore() {
    HookMethod before = advice.before();
    if (before == null) {
      return;
    }
    if (token != null) {
      token.clear(code);
    }
    if (run != null) {
      loadRun();
      run.store(code);
    }
    Label done = new Label();
    Label start = beginGuard(before, done);
    call(before.gate());
    if (token != null) {
      token.store(code);
    }
    endGuard(start, done);
    code.visitLabel(done);
  }

  void emitAfter() {
    if (!advice.runsAfter()) {
      return;
    }
    HookMethod after = advice.after();
    Label done = new Label();
    Label start;
    if (after == null) {
      // Even with no token: a branch that turns late in a run makes the JIT discard the method.
      start = beginGuard(null, done);
      Objects.requireNonNull(token).load(code);
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(Hooks.class),
          "close",
          Type.getMethodDescriptor(Type.VOID_TYPE, OBJECT),
          false);
    } else {
      skipUnlessBegun(done);
      start = beginGuard(after, done);
      call(after.gate());
    }
    endGuard(start, done);
    if (token != null && mayBeScope(token.type())) {
      abandonScope(token, done);
    }
    code.visitLabel(done);
  }

  private static boolean mayBeScope(Type type) {
    Class<?> known = Fields.optionalClass(type.getClassName());
    return known == Object.class || (known != null && Scope.class.isAssignableFrom(known));
  }

  private void skipUnlessBegun(Label done) {
    if (token != null && token.isReference()) {
      token.load(code);
      code.visitJumpInsn(Opcodes.IFNULL, done);
    }
    if (run != null) {
      run.load(code);
      loadRun();
      code.visitJumpInsn(Opcodes.IF_ICMPNE, done);
    }
  }

  private void loadRun() {
    code.visitFieldInsn(Opcodes.GETSTATIC, Type.getInternalName(Running.class), "run", "I");
  }

  private Label beginGuard(@Nullable HookMethod hook, Label done) {
    Label start = new Label();
    code.visitLabel(start);
    if (hook != null && hook.shortcut() != null) {
      tryShortcut(hook.shortcut(), done);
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

  /** What is emitted next goes on with the handler. */
  private void endGuard(Label start, Label done) {
    Label end = new Label();
    Label handler = new Label();
    code.visitLabel(end);
    code.visitJumpInsn(Opcodes.GOTO, done);
    code.visitLabel(handler);
    method.catchAll(start, end, handler);
    FaultCode.note(code);
  }

  /** The stack was too full even for the gate, so the thread's next hook must close the scope. */
  private void abandonScope(Local opened, Label done) {
    String scope = SCOPE.getInternalName();
    opened.load(code);
    code.visitTypeInsn(Opcodes.INSTANCEOF, scope);
    code.visitJumpInsn(Opcodes.IFEQ, done);
    opened.load(code);
    code.visitTypeInsn(Opcodes.CHECKCAST, scope);
    code.visitInsn(Opcodes.DUP);
    code.visitFieldInsn(Opcodes.GETFIELD, scope, "thread", Type.getDescriptor(ThreadRecord.class));
    code.visitInsn(Opcodes.SWAP);
    code.visitFieldInsn(Opcodes.GETFIELD, scope, "depth", "I");
    code.visitInsn(Opcodes.ICONST_1);
    code.visitInsn(Opcodes.ISUB);
    FaultCode.leaveForRecovery(code);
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

  private @Nullable Local argumentFor(HookMethod.Parameter parameter) {
    for (int i = 0; i < operands.arguments().size(); i++) {
      Local argument = operands.arguments().get(i);
      if (parameter.detail() instanceof Integer index
          ? index == i
          : argument.type().equals(parameter.type())) {
        return argument;
      }
    }
    return null;
  }

  private Type load(HookMethod.Parameter parameter) {
    Local local =
        switch (parameter.source()) {
          case THREAD -> null;
          case THIS, FIELD -> method.self;
          case RECEIVER -> operands.receiver();
          case ARG -> argumentFor(parameter);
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
