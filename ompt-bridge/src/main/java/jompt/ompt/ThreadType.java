package jompt.ompt;

/** {@code ompt_thread_t}. */
public enum ThreadType implements OmptConstant {
  /** A thread of no pool. */
  INITIAL(1),
  /** A pool's thread. */
  WORKER(2);

  private final int value;

  ThreadType(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
