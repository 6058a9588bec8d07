package jompt.internal.inspection;

/** How much one look may cost. */
enum Depth {
  /** Fields only. */
  SKETCH,
  /** The stacks that lasting waits need, within the allowance of pauses. */
  UNASKED,
  /** The stacks of a few threads at each wait. */
  ASKED,
  /** Every stack. */
  SURVEY;

  boolean isAsked() {
    return this == ASKED || this == SURVEY;
  }
}
