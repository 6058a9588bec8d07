package jompt.ompt;

/** {@code ompt_dispatch_t}. */
public enum DispatchKind implements OmptConstant {
  /** One task of an executor's {@code invokeAll} or {@code invokeAny}. */
  SECTION(2),
  /** One leaf of a parallel stream. */
  WS_LOOP_CHUNK(3);

  private final int value;

  DispatchKind(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
