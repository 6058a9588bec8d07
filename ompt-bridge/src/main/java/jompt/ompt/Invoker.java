package jompt.ompt;

/** Who runs a region's root on the primary thread: {@code ompt_parallel_flag_t}. */
public enum Invoker implements OmptConstant {
  /** The caller runs it itself, as in a parallel stream. */
  PROGRAM(1),
  /** The caller hands it to a pool. */
  RUNTIME(2);

  private final int value;

  Invoker(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
