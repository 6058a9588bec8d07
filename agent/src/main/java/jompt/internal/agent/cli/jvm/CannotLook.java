package jompt.internal.agent.cli.jvm;

/** Ends a command with exit code 2. Its message says what went wrong and what to do. */
public final class CannotLook extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CannotLook(String message) {
    super(message, null, false, false);
  }
}
