package jompt.internal.weaving.jdk;

import java.util.ArrayList;
import java.util.List;
import jompt.internal.classfiles.Handler;
import jompt.internal.weaving.rules.Advice;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Puts hooks around one method, and around calls inside it. Both become:
 *
 * <pre>
 * before hooks
 * try { result = original } catch (Throwable t) { thrown = t }
 * after hooks, last first
 * if (thrown != null) throw thrown
 * </pre>
 */
final class MethodWeaver extends MethodVisitor {
  private static final Type THROWABLE = Type.getType(Throwable.class);

  final Survey survey;
  final @Nullable Local self;

  private final Survey.Target target;
  private final String descriptor;
  private final boolean isConstructor;
  private final List<Handler> addedHandlers = new ArrayList<>();
  private final List<Handler> originalHandlers = new ArrayList<>();
  private int nextSlot;
  private @Nullable Bracket aroundMethod;

  MethodWeaver(
      MethodVisitor out,
      Survey survey,
      Survey.Target target,
      String owner,
      int access,
      String name,
      String descriptor) {
    super(Opcodes.ASM9, out);
    this.survey = survey;
    this.target = target;
    this.descriptor = descriptor;
    this.isConstructor = name.equals("<init>");
    this.self = (access & Opcodes.ACC_STATIC) != 0 ? null : new Local(0, Type.getObjectType(owner));
    this.nextSlot = target.maxLocals;
  }

  MethodVisitor code() {
    return mv;
  }

  Local newLocal(Type type) {
    Local local = new Local(nextSlot, type);
    nextSlot += type.getSize();
    return local;
  }

  /** Adds a handler that comes before the method's own, so must lie inside them. */
  void catchAll(Label start, Label end, Label handler) {
    addedHandlers.add(new Handler(start, end, handler, THROWABLE.getInternalName()));
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (target.aroundMethod.isEmpty()) {
      return;
    }
    List<Local> arguments = new ArrayList<>();
    int slot = self == null ? 0 : 1;
    for (Type type : Type.getArgumentTypes(descriptor)) {
      arguments.add(new Local(slot, type));
      slot += type.getSize();
    }
    aroundMethod =
        new Bracket(target.aroundMethod, self, arguments, Type.getReturnType(descriptor));
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    originalHandlers.add(new Handler(start, end, handler, type));
  }

  @Override
  public void visitInsn(int opcode) {
    if (aroundMethod != null
        && aroundMethod.runsAfter
        && opcode >= Opcodes.IRETURN
        && opcode <= Opcodes.RETURN) {
      aroundMethod.leave();
    } else {
      super.visitInsn(opcode);
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String called, boolean isInterface) {
    List<Advice> advice = new ArrayList<>();
    for (Advice one : target.aroundCalls) {
      if (one.place().calls().contains(name)) {
        advice.add(one);
      }
    }
    if (advice.isEmpty()) {
      super.visitMethodInsn(opcode, owner, name, called, isInterface);
      return;
    }
    List<Local> arguments = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(called)) {
      arguments.add(newLocal(type));
    }
    for (int i = arguments.size() - 1; i >= 0; i--) {
      arguments.get(i).store(mv);
    }
    Local receiver = opcode == Opcodes.INVOKESTATIC ? null : newLocal(Type.getObjectType(owner));
    if (receiver != null) {
      receiver.store(mv);
    }
    Bracket bracket = new Bracket(advice, receiver, arguments, Type.getReturnType(called));
    if (receiver != null) {
      receiver.load(mv);
    }
    for (Local argument : arguments) {
      argument.load(mv);
    }
    super.visitMethodInsn(opcode, owner, name, called, isInterface);
    if (bracket.runsAfter) {
      bracket.leave();
      bracket.close(addedHandlers);
    }
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    List<Handler> outermost = new ArrayList<>();
    if (aroundMethod != null && aroundMethod.runsAfter) {
      aroundMethod.close(isConstructor ? null : outermost);
      super.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
    }
    for (List<Handler> handlers : List.of(addedHandlers, originalHandlers, outermost)) {
      for (Handler handler : handlers) {
        super.visitTryCatchBlock(handler.start(), handler.end(), handler.handler(), handler.type());
      }
    }
    super.visitMaxs(maxStack, nextSlot);
  }

  /** The hooks around one stretch of original code. Making it emits those that come before. */
  private final class Bracket {
    final boolean runsAfter;

    private final Operands operands;
    private final List<HookCalls> hooks = new ArrayList<>();
    private final Label start = new Label();
    private final Label after = new Label();

    Bracket(List<Advice> advice, @Nullable Local receiver, List<Local> arguments, Type returned) {
      operands =
          new Operands(
              receiver,
              arguments,
              returned.getSort() == Type.VOID ? null : newLocal(returned),
              newLocal(THROWABLE));
      boolean anyAfter = false;
      for (Advice one : advice) {
        HookCalls calls = new HookCalls(MethodWeaver.this, one, operands);
        calls.emitBefore();
        hooks.add(0, calls);
        anyAfter |= one.runsAfter();
      }
      runsAfter = anyAfter;
      mv.visitLabel(start);
    }

    /** Emits the way out of the original code, with its result on the stack. */
    void leave() {
      if (operands.result() != null) {
        operands.result().store(mv);
      }
      operands.thrown().clear(mv);
      mv.visitJumpInsn(Opcodes.GOTO, after);
    }

    /** Emits the hooks that come after, and leaves the result on the stack. */
    void close(@Nullable List<Handler> handlers) {
      Local result = operands.result();
      if (handlers != null) {
        Label handler = new Label();
        mv.visitLabel(handler);
        handlers.add(new Handler(start, handler, handler, THROWABLE.getInternalName()));
        operands.thrown().store(mv);
        if (result != null) {
          result.clear(mv);
        }
      }
      mv.visitLabel(after);
      for (HookCalls calls : hooks) {
        calls.emitAfter();
      }
      if (handlers != null) {
        Label returned = new Label();
        operands.thrown().load(mv);
        mv.visitJumpInsn(Opcodes.IFNULL, returned);
        operands.thrown().load(mv);
        mv.visitInsn(Opcodes.ATHROW);
        mv.visitLabel(returned);
      }
      if (result != null) {
        result.load(mv);
      }
    }
  }
}
