package jompt.ompt;

/** How reliably a callback will fire: {@code ompt_set_result_t}. */
public enum SetResult implements OmptConstant {
  /** It will not fire. */
  NEVER(1),
  /** Some of its events are not reported. */
  SOMETIMES(3),
  /** Some of its events are not reported, but every begin has its end. */
  SOMETIMES_PAIRED(4),
  /** Every event is reported. */
  ALWAYS(5);

  private final int value;

  SetResult(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
