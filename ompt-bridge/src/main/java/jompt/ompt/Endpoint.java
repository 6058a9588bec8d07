package jompt.ompt;

/** Which end of a scope a callback marks: {@code ompt_scope_endpoint_t}. */
public enum Endpoint implements OmptConstant {
  /** The scope opens. */
  BEGIN(1),
  /** The scope closes. */
  END(2);

  private final int value;

  Endpoint(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
