package jompt.ompt;

/** {@code ompt_work_t}. */
public enum WorkKind implements OmptConstant {
  /** An executor's {@code invokeAll} or {@code invokeAny}. */
  SECTIONS(2),
  /** This thread runs a barrier's action. */
  SINGLE_EXECUTOR(3),
  /** Another thread ran the barrier's action. */
  SINGLE_OTHER(4),
  /** A parallel stream. */
  LOOP_DYNAMIC(11);

  private final int value;

  WorkKind(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
