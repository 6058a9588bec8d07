package benchmarks.loads;

import benchmarks.programs.Load;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Each construct with next to no work in it, so that all of the agent's cost shows. */
public final class Operations {
  /** How many operations make a step. */
  public static final int PER_STEP = 256;

  private Operations() {}

  /** An operation is a lock and an unlock that nobody contends. */
  public static final class LockPair implements Load {
    private final ReentrantLock lock = new ReentrantLock();
    long count;

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock.lock();
        try {
          count++;
        } finally {
          lock.unlock();
        }
      }
    }
  }

  /** An operation is a lock and an unlock by one of two threads, with a little work inside. */
  public static final class ContendedLock implements Load {
    private final ReentrantLock lock = new ReentrantLock();
    long hash = 1;

    @Override
    public int threads() {
      return 2;
    }

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock.lock();
        try {
          for (int round = 0; round < 50; round++) {
            hash = hash * 31 + (hash >>> 7);
          }
        } finally {
          lock.unlock();
        }
      }
    }
  }

  /** An operation takes a free permit and gives it back. */
  public static final class Permit implements Load {
    private final Semaphore permits = new Semaphore(4);

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        permits.acquire();
        permits.release();
      }
    }
  }

  /** An operation is an empty task that one thread submits and another runs. */
  public static final class ExecutorTask implements Load {
    private final ExecutorService pool = Executors.newFixedThreadPool(1);

    @Override
    public void step() throws InterruptedException {
      runEmptyTasks(pool);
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

  /** An operation is one item that passes through a bounded queue to another thread. */
  public static final class QueueItem implements Load {
    private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(16);

    public QueueItem() {
      repeatOnAnotherThread(queue::take);
    }

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        queue.put(1);
      }
    }
  }

  /** An operation is one phase of two parties, which spin. */
  public static final class PhaserPhase implements Load {
    private final Phaser phaser = new Phaser(2);

    public PhaserPhase() {
      repeatOnAnotherThread(phaser::arriveAndAwaitAdvance);
    }

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        phaser.arriveAndAwaitAdvance();
      }
    }
  }

  /** An operation is one phase of two parties, which park. */
  public static final class BarrierPhase implements Load {
    private final CyclicBarrier barrier = new CyclicBarrier(2);

    public BarrierPhase() {
      repeatOnAnotherThread(barrier::await);
    }

    @Override
    public void step() throws Exception {
      for (int i = 0; i < PER_STEP; i++) {
        barrier.await();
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
    CountDownLatch done = new CountDownLatch(PER_STEP);
    for (int i = 0; i < PER_STEP; i++) {
      executor.execute(done::countDown);
    }
    done.await();
  }

  private static void repeatOnAnotherThread(Callable<?> wait) {
    new Thread(
            new FutureTask<Void>(
                () -> {
                  while (true) {
                    wait.call();
                  }
                }),
            "partner")
        .start();
  }
}
