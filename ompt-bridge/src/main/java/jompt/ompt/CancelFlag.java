package jompt.ompt;

/** {@code ompt_cancel_flag_t}. */
public enum CancelFlag implements OmptConstant {
  /** A parallel stream short-circuits. */
  LOOP(0x04),
  /** {@code cancel} or {@code shutdownNow} was called. */
  TASKGROUP(0x08),
  /** This thread asked for the cancellation. */
  ACTIVATED(0x10),
  /** The task will never run. */
  DISCARDED_TASK(0x40);

  private final int value;

  CancelFlag(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
