package conformance.mapping;

import java.util.concurrent.CountedCompleter;
import java.util.concurrent.RecursiveAction;

/** Fork/join tasks with a given body, which unlike {@code ForkJoinTask.adapt} are not wrappers. */
@SuppressWarnings("serial")
final class ForkJoinTasks {
  private ForkJoinTasks() {}

  static final class Action extends RecursiveAction {
    private final Runnable body;

    Action(Runnable body) {
      this.body = body;
    }

    @Override
    protected void compute() {
      body.run();
    }
  }

  /** A root completer, whose {@code invoke} opens a region wherever it is called. */
  static final class Root extends CountedCompleter<Void> {
    private final Runnable body;

    Root(Runnable body) {
      this.body = body;
    }

    @Override
    public void compute() {
      body.run();
      tryComplete();
    }
  }

  /** A task whose run leaves its future undone. */
  static final class Unfinished extends CountedCompleter<Void> {
    private final Runnable body;

    Unfinished(Runnable body) {
      this.body = body;
    }

    @Override
    public void compute() {
      body.run();
    }
  }
}
