package jompt.internal.weaving.library;

import java.util.ArrayList;
import java.util.List;
import jompt.internal.classfiles.Handler;
import jompt.internal.rules.library.LibraryCalls;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.TypePath;
import org.jspecify.annotations.Nullable;

/**
 * Weaves one hook into a method, around all of it or around each call of one kind:
 *
 * <pre>
 * token = enter(id, subject, item);
 * try { result = original(); } catch (Throwable thrown) { exit(token, ..., thrown); throw thrown; }
 * exit(token, ..., null);
 * </pre>
 *
 * <p>The handler only rethrows, so it does not matter what else is on the operand stack.
 */
final class HookWeaver extends MethodVisitor {
  private static final Type OBJECT = Type.getType(Object.class);

  private final HookPoint point;
  private final boolean isStatic;
  private final List<Handler> ownHandlers = new ArrayList<>();
  private final List<Handler> handlers = new ArrayList<>();
  private final Label body = new Label();
  private final boolean isConstructor;

  /** How many objects the code has made and not yet initialized. */
  private int uninitialized;

  // Local variables.
  private final int token;
  private final int subject;
  private final int item;
  private final int outcome;
  private final int callArguments;

  /** The first of the local variables that it may use is {@code free}. */
  HookWeaver(MethodVisitor out, HookPoint point, boolean isStatic, int free) {
    super(Opcodes.ASM9, out);
    this.point = point;
    this.isStatic = isStatic;
    isConstructor = point.call() == null && point.method().equals("<init>");
    token = free;
    subject = free + 1;
    item = free + 2;
    outcome = free + 3;
    callArguments = free + 5;
  }

  /** Returns how many local variables the hook at a point needs. */
  static int localsFor(HookPoint point) {
    ClassOutline.Invocation call = point.call();
    return 5 + (call == null ? 0 : Type.getArgumentsAndReturnSizes(call.descriptor()) >> 2);
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (isAroundMethod()) {
      enter(point.descriptor(), isStatic ? 0 : 1);
      mv.visitLabel(body);
    }
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String caught) {
    handlers.add(new Handler(start, end, handler, caught));
  }

  /** Such an annotation refers to a handler by its place in the table, which changes. */
  @Override
  public @Nullable AnnotationVisitor visitTryCatchAnnotation(
      int reference, TypePath path, String descriptor, boolean visible) {
    return null;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    uninitialized += opcode == Opcodes.NEW ? 1 : 0;
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitInsn(int opcode) {
    if (isAroundMethod()
        && point.hook().needsExitOnReturn()
        && opcode >= Opcodes.IRETURN
        && opcode <= Opcodes.RETURN) {
      exitNormally(Type.getReturnType(point.descriptor()));
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    ClassOutline.Invocation call = point.call();
    if (call == null
        || !call.owner().equals(owner)
        || !call.name().equals(name)
        || !call.descriptor().equals(descriptor)) {
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      if (isConstructor && name.equals("<init>")) {
        initialized();
      }
      return;
    }
    enterCall(call);
    Label start = new Label();
    Label end = new Label();
    mv.visitLabel(start);
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    mv.visitLabel(end);
    if (point.hook().needsExitOnThrow()) {
      Label returned = new Label();
      mv.visitJumpInsn(Opcodes.GOTO, returned);
      ownHandlers.add(new Handler(start, end, exitOnThrow(), null));
      mv.visitLabel(returned);
    }
    if (point.hook().needsExitOnReturn()) {
      exitNormally(Type.getReturnType(descriptor));
    }
  }

  /** The handler of a call comes before those around the call, and that of the method after all. */
  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    handlers.addAll(0, ownHandlers);
    if (isAroundMethod() && point.hook().needsExitOnThrow()) {
      Label handler = exitOnThrow();
      handlers.add(new Handler(body, handler, handler, null));
    }
    for (Handler each : handlers) {
      mv.visitTryCatchBlock(each.start(), each.end(), each.handler(), each.type());
    }
    super.visitMaxs(maxStack, maxLocals);
  }

  private boolean isAroundMethod() {
    return point.call() == null && !isConstructor;
  }

  /**
   * A constructor's hook comes as soon as its object may be used, since it may go on to start
   * workers.
   */
  private void initialized() {
    if (uninitialized > 0) {
      uninitialized--;
      return;
    }
    enter(point.descriptor(), 1);
    exitNormally(Type.VOID_TYPE);
  }

  /**
   * Takes the call's arguments off the stack, to get at them and at its receiver, and puts them
   * back.
   */
  private void enterCall(ClassOutline.Invocation call) {
    Type[] parameters = Type.getArgumentTypes(call.descriptor());
    for (int index = parameters.length - 1; index >= 0; index--) {
      mv.visitVarInsn(
          parameters[index].getOpcode(Opcodes.ISTORE), slotOf(parameters, index, callArguments));
    }
    enter(call.descriptor(), callArguments);
    for (int index = 0; index < parameters.length; index++) {
      mv.visitVarInsn(
          parameters[index].getOpcode(Opcodes.ILOAD), slotOf(parameters, index, callArguments));
    }
  }

  private void enter(String descriptor, int firstArgument) {
    keep(point.subject(), descriptor, firstArgument, subject);
    keep(point.item(), descriptor, firstArgument, item);
    if (point.hook().needsEnter()) {
      mv.visitLdcInsn(point.hook().id());
      mv.visitVarInsn(Opcodes.ALOAD, subject);
      mv.visitVarInsn(Opcodes.ALOAD, item);
      callHook("enter", "(ILjava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
    } else {
      mv.visitInsn(Opcodes.ACONST_NULL);
    }
    mv.visitVarInsn(Opcodes.ASTORE, token);
  }

  /** Copies an operand, since the method may overwrite it. */
  private void keep(String operand, String descriptor, int firstArgument, int slot) {
    if (operand.equals(HookPoint.THIS)) {
      mv.visitVarInsn(Opcodes.ALOAD, 0);
    } else if (operand.equals(HookPoint.RECEIVER)) {
      mv.visitInsn(Opcodes.DUP);
    } else if (operand.startsWith(HookPoint.ARGUMENT)) {
      int index = Integer.parseInt(operand.substring(HookPoint.ARGUMENT.length()));
      mv.visitVarInsn(
          Opcodes.ALOAD, slotOf(Type.getArgumentTypes(descriptor), index, firstArgument));
    } else {
      mv.visitInsn(Opcodes.ACONST_NULL);
    }
    mv.visitVarInsn(Opcodes.ASTORE, slot);
  }

  private void exitNormally(Type result) {
    boolean isVoid = result.getSort() == Type.VOID;
    if (!isVoid) {
      mv.visitInsn(result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
      mv.visitVarInsn(result.getOpcode(Opcodes.ISTORE), outcome);
    }
    pushOperands(
        point.subject().equals(HookPoint.RESULT) ? outcome : subject,
        point.item().equals(HookPoint.RESULT) ? outcome : item);
    if (result.getSort() == Type.LONG) {
      mv.visitVarInsn(Opcodes.LLOAD, outcome);
    } else if (!isVoid && result.getSort() <= Type.INT) {
      mv.visitVarInsn(Opcodes.ILOAD, outcome);
      mv.visitInsn(Opcodes.I2L);
    } else {
      mv.visitInsn(Opcodes.LCONST_0);
    }
    mv.visitInsn(Opcodes.ACONST_NULL);
    callExit();
  }

  private Label exitOnThrow() {
    Label handler = new Label();
    mv.visitLabel(handler);
    mv.visitInsn(Opcodes.DUP);
    mv.visitVarInsn(Opcodes.ASTORE, outcome);
    pushOperands(subject, item);
    mv.visitInsn(Opcodes.LCONST_0);
    mv.visitVarInsn(Opcodes.ALOAD, outcome);
    callExit();
    mv.visitInsn(Opcodes.ATHROW);
    return handler;
  }

  private void pushOperands(int subjectSlot, int itemSlot) {
    mv.visitVarInsn(Opcodes.ALOAD, token);
    mv.visitLdcInsn(point.hook().id());
    mv.visitVarInsn(Opcodes.ALOAD, subjectSlot);
    mv.visitVarInsn(Opcodes.ALOAD, itemSlot);
  }

  private void callExit() {
    callHook(
        "exit",
        Type.getMethodDescriptor(
            Type.VOID_TYPE,
            OBJECT,
            Type.INT_TYPE,
            OBJECT,
            OBJECT,
            Type.LONG_TYPE,
            Type.getType(Throwable.class)));
  }

  private void callHook(String name, String descriptor) {
    mv.visitMethodInsn(Opcodes.INVOKESTATIC, LibraryCalls.DEFINED_AS, name, descriptor, false);
  }

  private static int slotOf(Type[] parameters, int index, int first) {
    int slot = first;
    for (int earlier = 0; earlier < index; earlier++) {
      slot += parameters[earlier].getSize();
    }
    return slot;
  }
}
