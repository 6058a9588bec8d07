package benchmarks.loads;

import benchmarks.programs.Load;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Tasks and threads, with next to no work, so that all of the agent's cost shows. */
public final class TaskOperations {
  private TaskOperations() {}

  /** An operation is an empty task that one thread submits and another runs. */
  public static final class ExecutorTask implements Load {
    private final ExecutorService pool = Executors.newFixedThreadPool(1);

    @Override
    public void step() throws InterruptedException {
      runEmptyTasks(pool);
    }
  }

  /** The same in a scheduled pool, with no delay, as Reactor and RxJava do it. */
  public static final class ScheduledTask implements Load {
    private final ExecutorService pool = Executors.newScheduledThreadPool(1);

    @Override
    public void step() throws InterruptedException {
      runEmptyTasks(pool);
    }
  }

  /** The same in a library's pool, which is Jetty's. */
  public static final class LibraryTask implements Load {
    private final QueuedThreadPool pool = new QueuedThreadPool(1, 1);

    public LibraryTask() throws Exception {
      pool.setReservedThreads(0);
      pool.start();
    }

    @Override
    public void step() throws InterruptedException {
      runEmptyTasks(pool);
    }
  }

  /** An operation is a task that is submitted and waited for. */
  public static final class Submission implements Load {
    private final ExecutorService pool = Executors.newFixedThreadPool(1);

    @Override
    public void step() throws InterruptedException, ExecutionException {
      for (int i = 0; i < PER_STEP; i++) {
        Load.check(pool.submit(() -> true).get());
      }
    }
  }

  /** An operation is a stage that throws, and a second that recovers. */
  public static final class Failure implements Load {

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        Load.check(
            CompletableFuture.completedFuture("x")
                    .thenApply(Integer::parseInt)
                    .exceptionally(failure -> 0)
                    .join()
                == 0);
      }
    }
  }

  /** An operation is an executor's invokeAll of four tasks. */
  public static final class InvokeAll implements Load {
    private final ExecutorService pool = Executors.newFixedThreadPool(1);
    private final List<Callable<Boolean>> tasks = Collections.nCopies(4, () -> true);

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        Load.check(pool.invokeAll(tasks).size() == 4);
      }
    }
  }

  /** An operation is a scheduled task that is cancelled before it is due. */
  public static final class Timeout implements Load {
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);

    public Timeout() {
      timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        Load.check(timer.schedule(() -> {}, 1, TimeUnit.MINUTES).cancel(false));
      }
    }
  }

  /** An operation makes a pool, runs one task in it, and shuts it down. */
  public static final class ShortLivedPool implements Load {

    @Override
    public void step() throws InterruptedException, ExecutionException {
      for (int i = 0; i < PER_STEP; i++) {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Load.check(pool.submit(() -> true).get());
        pool.shutdown();
      }
    }
  }

  /** An operation is a platform thread that is started and joined. */
  public static final class PlatformThread implements Load {

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        Thread thread = new Thread(() -> {});
        thread.start();
        thread.join();
      }
    }
  }

  /** An operation is a virtual thread that does nothing. */
  public static final class VirtualThread implements Load {
    private final Executor threads;

    public VirtualThread() throws ReflectiveOperationException {
      threads =
          (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    @Override
    public void step() throws InterruptedException {
      runEmptyTasks(threads);
    }
  }

  /** An operation is one asynchronous stage of a CompletableFuture. */
  public static final class Stage implements Load {
    private final ExecutorService pool = Executors.newFixedThreadPool(1);

    @Override
    public void step() {
      CompletableFuture<Integer> first = new CompletableFuture<>();
      CompletableFuture<Integer> last = first;
      for (int i = 0; i < PER_STEP; i++) {
        last = last.thenApplyAsync(value -> value + 1, pool);
      }
      first.complete(0);
      Load.check(last.join() == PER_STEP);
    }
  }

  /** An operation is a task that is forked, run and joined, by a single worker. */
  public static final class ForkAndJoin implements Load {
    public static final int DEPTH = 14;
    private final ForkJoinPool pool = new ForkJoinPool(1);

    @Override
    public void step() {
      pool.invoke(new Tree(DEPTH));
    }
  }

  /** An operation is a whole parallel stream of 16 numbers. */
  public static final class TinyStream implements Load {
    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        Load.check(IntStream.range(0, 16).parallel().sum() == 120);
      }
    }
  }

  @SuppressWarnings("serial")
  private static final class Tree extends RecursiveAction {
    private final int depth;

    Tree(int depth) {
      this.depth = depth;
    }

    @Override
    protected void compute() {
      split(depth);
    }

    private static void split(int depth) {
      if (depth > 0) {
        Tree left = new Tree(depth - 1);
        left.fork();
        split(depth - 1);
        left.join();
      }
    }
  }

  private static void runEmptyTasks(Executor executor) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(Load.PER_STEP);
    for (int i = 0; i < Load.PER_STEP; i++) {
      executor.execute(done::countDown);
    }
    done.await();
  }
}
