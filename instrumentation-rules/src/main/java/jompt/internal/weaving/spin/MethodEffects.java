package jompt.internal.weaving.spin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** The instructions of one method that read or change something, and its loops. */
final class MethodEffects extends MethodVisitor {
  /** What the JDK's concurrent classes offer for a look that changes nothing while it fails. */
  private static final Set<String> POLLS =
      Set.of(
          "get",
          "getAcquire",
          "getOpaque",
          "getPlain",
          "getVolatile",
          "compareAndSet",
          "weakCompareAndSet",
          "weakCompareAndSetVolatile",
          "weakCompareAndSetAcquire",
          "getAndSet",
          "poll",
          "peek",
          "isEmpty",
          "size",
          "isDone",
          "isTerminated",
          "isLocked",
          "isAlive",
          "isInterrupted",
          "currentThread",
          "getCount",
          "getPhase",
          "sum",
          "intValue",
          "longValue",
          "tryLock",
          "tryAcquire",
          "containsKey");

  private static final Set<String> POLLED_TYPES =
      Set.of(
          "java/util/Queue", "java/util/Deque", "java/lang/Thread", "java/lang/invoke/VarHandle");

  enum Effect {
    NONE,
    PLAIN_READ,
    SHARED_READ,
    /** {@code Thread.onSpinWait} or {@code Thread.yield}. */
    HINT,
    LOCAL_WRITE,
    /** A call of a method of the same class. */
    OWN_CALL,
    /** Anything that may be useful, or may block. */
    PROGRESS
  }

  /** {@code callee} is the name and descriptor of the method that it calls, or empty. */
  record Instruction(Effect effect, int line, String callee) {}

  record Range(int from, int to) {
    boolean encloses(Range other) {
      return from <= other.from && other.to <= to;
    }
  }

  private final String className;
  private final String name;
  private final Set<String> plainFields;
  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<Label, Integer> passed = new HashMap<>();

  /** A {@code continue} jumps back too, so a loop ends at the last jump to its start. */
  private final Map<Integer, Range> loopsByStart = new HashMap<>();

  private int line;

  MethodEffects(String className, String name, Set<String> plainFields) {
    super(Opcodes.ASM9);
    this.className = className;
    this.name = name;
    this.plainFields = plainFields;
  }

  String name() {
    return name;
  }

  Collection<Range> loops() {
    return loopsByStart.values();
  }

  List<Instruction> all() {
    return instructions;
  }

  List<Instruction> within(Range loop) {
    return instructions.subList(loop.from(), loop.to());
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
  }

  @Override
  public void visitLabel(Label label) {
    passed.put(label, instructions.size());
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    add(Effect.NONE);
    Integer start = passed.get(label);
    if (start != null) {
      loopsByStart.put(start, new Range(start, instructions.size()));
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String field, String descriptor) {
    if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
      add(Effect.PROGRESS);
    } else {
      add(
          owner.equals(className) && plainFields.contains(field)
              ? Effect.PLAIN_READ
              : Effect.SHARED_READ);
    }
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    boolean keepsWhatWasPolled =
        opcode == Opcodes.ASTORE
            && !instructions.isEmpty()
            && instructions.get(instructions.size() - 1).callee().startsWith("poll()");
    if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE && !keepsWhatWasPolled) {
      add(Effect.LOCAL_WRITE);
    }
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    add(Effect.LOCAL_WRITE);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      add(Effect.PROGRESS);
    }
  }

  @Override
  public void visitInvokeDynamicInsn(
      String method, String descriptor, Handle bootstrap, Object... arguments) {
    add(Effect.PROGRESS);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String method, String descriptor, boolean isInterface) {
    instructions.add(
        new Instruction(effectOfCall(owner, method, descriptor), line, method + descriptor));
  }

  private Effect effectOfCall(String owner, String method, String descriptor) {
    if (owner.equals("java/lang/Thread")
        && (method.equals("onSpinWait") || method.equals("yield"))) {
      return Effect.HINT;
    }
    boolean isShared = owner.startsWith("java/util/concurrent/") || POLLED_TYPES.contains(owner);
    boolean mayBlock =
        descriptor.contains("TimeUnit")
            || (method.equals("get") && (owner.contains("Future") || owner.contains("Task")));
    if (isShared && POLLS.contains(method) && !mayBlock) {
      return Effect.SHARED_READ;
    }
    return owner.equals(className) ? Effect.OWN_CALL : Effect.PROGRESS;
  }

  private void add(Effect effect) {
    instructions.add(new Instruction(effect, line, ""));
  }
}
