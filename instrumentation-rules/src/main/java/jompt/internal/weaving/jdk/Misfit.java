package jompt.internal.weaving.jdk;

import jompt.internal.weaving.rules.Advice;

/** Says that a rule expects something of the JDK that is not so. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String rule;

  Misfit(Advice advice, String problem) {
    super(problem);
    this.rule = advice.rule();
  }
}
