package jompt.ompt;

/** {@code ompt_task_flag_t}. */
public enum TaskFlag implements OmptConstant {
  /** A thread's root task. */
  INITIAL(0x1),
  /** A member's part of a region. */
  IMPLICIT(0x2),
  /** A task of the application. */
  EXPLICIT(0x4),
  /** An explicit task that its creator runs at once, with no submission. */
  UNDEFERRED(0x08000000);

  private final int value;

  TaskFlag(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
