import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.TimeUnit;
import jompt.ompt.Endpoint;
import jompt.ompt.OmptThread;
import jompt.ompt.ThreadState;
import jompt.ompt.Tool;
import jompt.ompt.WaitId;

/**
 * One worker is held in the hook that reports it idle, while the other forks a task and blocks
 * until that has run. The two talk through system properties, since a tool has its own loader.
 */
public class DawdlingWorker {
  public static class Holder implements Tool {
    @Override
    public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
      if (state == ThreadState.IDLE && endpoint == Endpoint.BEGIN) {
        System.setProperty("held", "true");
        spinUntil("released");
      }
    }
  }

  /** Ends only when a task that it has forked says so. */
  static class Async extends ForkJoinTask<Void> {
    @Override
    protected boolean exec() {
      ForkJoinTask.adapt(this::quietlyComplete).fork();
      return false;
    }

    @Override
    public Void getRawResult() {
      return null;
    }

    @Override
    protected void setRawResult(Void nothing) {}
  }

  static class Root extends RecursiveAction {
    volatile Thread worker;

    @Override
    protected void compute() {
      ForkJoinTask.adapt(() -> {}).fork();
      spinUntil("held");
      worker = Thread.currentThread();
      new Async().invoke();
    }
  }

  static void spinUntil(String property) {
    while (!Boolean.getBoolean(property)) {
      Thread.onSpinWait();
    }
  }

  public static void main(String[] args) throws Exception {
    Root root = new Root();
    new ForkJoinPool(2).execute(root);
    while (!root.isDone()
        && (root.worker == null || root.worker.getState() != Thread.State.WAITING)) {
      Thread.onSpinWait();
    }
    System.setProperty("released", "true");
    root.get(20, TimeUnit.SECONDS);
    System.out.println("done");
  }
}
