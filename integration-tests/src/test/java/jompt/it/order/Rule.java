package jompt.it.order;

/** What an event log must obey: its format, and the six order rules in their order. */
public enum Rule {
  /** Every line has its keys, each thread's times never fall, and nothing was truncated. */
  FORMAT,
  /** On each thread scopes nest as a stack, and every begin has its end. */
  SCOPES_NEST,
  /** A region begins before its members. An index is one thread's, and is below the size. */
  MEMBERS,
  /** A task is created once, before it runs, and ends once. */
  TASK_LIFE,
  /** A switch starts from the current task, and a finished task returns to the suspended one. */
  SWITCHES,
  /** A mutex is asked for before it is got, and its nesting depth balances. */
  MUTEXES,
  /** No event carries a region that has ended. */
  ENDED_REGIONS;

  void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new Violation(this, otherwise);
    }
  }

  /** The first breach in a log. What follows one cannot be judged. */
  public static final class Violation extends AssertionError {
    private static final long serialVersionUID = 1;

    private final Rule rule;

    Violation(Rule rule, String message) {
      super(message);
      this.rule = rule;
    }

    public Rule rule() {
      return rule;
    }
  }
}
