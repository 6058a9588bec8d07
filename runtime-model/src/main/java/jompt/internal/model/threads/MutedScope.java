package jompt.internal.model.threads;

/** A task that a tool has submitted to one of the application's pools. It causes no events. */
public final class MutedScope extends Scope {
  private MutedScope(ThreadRecord thread) {
    super(thread);
    work();
  }

  public static Scope open(ThreadRecord thread) {
    return thread.push(new MutedScope(thread));
  }

  @Override
  protected void begin() {
    thread.hidden = true;
  }

  @Override
  protected void end() {
    thread.hidden = false;
  }
}
