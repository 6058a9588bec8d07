import java.util.concurrent.CountedCompleter;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import jompt.ompt.Ompt;

/** The Java half of a pair; c/twin.c is the other. The common pool must have one worker. */
public class Twin {
  static void probe(String label) {
    Ompt.get().controlTool(64, 0, label);
  }

  /** Opens a region whose caller runs the body, as a parallel stream does. */
  static void parallel(Runnable body) {
    new CountedCompleter<Void>() {
      @Override
      public void compute() {
        body.run();
        tryComplete();
      }
    }.invoke();
  }

  static void tasks() {
    AtomicInteger step = new AtomicInteger();
    // The first task keeps the only worker busy, so the primary runs the second itself.
    ForkJoinTask<?> first =
        ForkJoinTask.adapt(
                () -> {
                  probe("stolen task");
                  for (step.set(1); step.get() != 2; ) Thread.yield();
                })
            .fork();
    while (step.get() != 1) Thread.yield();
    ForkJoinTask<?> second =
        ForkJoinTask.adapt(
                () -> {
                  probe("task inside a taskwait");
                  step.set(2);
                })
            .fork();
    second.join();
    first.join();
  }

  static void nestedLock() {
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    lock.lock();
    lock.unlock();
    lock.unlock();
  }

  static void barrier() {
    CyclicBarrier barrier = new CyclicBarrier(2);
    Runnable party =
        () -> {
          try {
            barrier.await();
            barrier.await();
          } catch (Exception failure) {
            throw new AssertionError(failure);
          }
        };
    Thread first = new Thread(party);
    first.start();
    while (first.getState() != Thread.State.WAITING) Thread.yield();
    Thread second = new Thread(party);
    second.start();
    while (first.isAlive() || second.isAlive()) Thread.yield();
  }

  public static void main(String[] arguments) throws InterruptedException {
    Thread.sleep(1); // A thread begins at its first construct.
    probe("case region");
    parallel(() -> probe("region body"));
    probe("case nested region");
    parallel(() -> parallel(() -> probe("nested region body")));
    probe("case tasks");
    parallel(Twin::tasks);
    probe("case nested lock");
    nestedLock();
    probe("case barrier");
    barrier();
    probe("case exit");
  }
}
