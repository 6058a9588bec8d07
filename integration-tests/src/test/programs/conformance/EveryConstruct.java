import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.*;

/** Runs known numbers of tasks, then holds a thread in each kind of wait until a line is read. */
public class EveryConstruct {
  static ReentrantReadWriteLock readWriteLock() { return new ReentrantReadWriteLock(); }

  static StampedLock stampedLock() { return new StampedLock(); }

  /** 5 complete, 2 fail, 3 are cancelled and 1 is rejected. */
  static void threadPool() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    CountDownLatch go = new CountDownLatch(1);
    pool.submit(() -> go.await(1, TimeUnit.MINUTES));
    for (int i = 0; i < 3; i++) pool.submit(() -> {}).cancel(false);
    for (int i = 0; i < 2; i++) pool.submit(() -> Integer.parseInt("x"));
    pool.execute(() -> {});
    pool.execute(new FutureTask<>(() -> 1));
    go.countDown();
    pool.invokeAll(List.of(() -> 1, () -> 2));
    pool.shutdown();
    try {
      pool.execute(() -> {});
    } catch (RejectedExecutionException expected) {
      pool.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  /** 3 runs complete and the fourth fails. */
  static void scheduledPool() throws Exception {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
    AtomicInteger left = new AtomicInteger(4);
    Runnable tick = () -> Math.floorDiv(1, left.decrementAndGet());
    try {
      pool.scheduleAtFixedRate(tick, 0, 1, TimeUnit.MILLISECONDS).get();
    } catch (ExecutionException expected) {
      pool.shutdown();
    }
  }

  /** 2 async stages complete and 1 fails. */
  static void stagePool() {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    CompletableFuture.supplyAsync(() -> "x", pool)
        .thenApplyAsync(String::trim, pool)
        .thenApplyAsync(Integer::parseInt, pool)
        .exceptionally(failure -> 0)
        .join();
    pool.shutdown();
  }

  static Thread hold(String name, Callable<?> wait) {
    Thread thread = new Thread(new FutureTask<>(wait)::run, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  public static void main(String[] args) throws Exception {
    threadPool();
    scheduledPool();
    stagePool();

    ReentrantReadWriteLock readWrite = readWriteLock();
    StampedLock stamped = stampedLock();
    Object monitor = new Object();
    Object signal = new Object();
    ExecutorService neverShutDown = Executors.newCachedThreadPool();
    readWrite.writeLock().lock();
    long stamp = stamped.writeLock();
    synchronized (monitor) {
      hold("reader", () -> { readWrite.readLock().lock(); return 0; });
      hold("stamped", stamped::readLock);
      hold("monitor", () -> { synchronized (monitor) { return 0; } });
      hold("object-wait", () -> { synchronized (signal) { signal.wait(); return 0; } });
      hold("latch", () -> new CountDownLatch(1).await(1, TimeUnit.HOURS));
      hold("semaphore", () -> new Semaphore(0).tryAcquire(1, TimeUnit.HOURS));
      hold("future-task", new FutureTask<>(() -> 0)::get);
      hold("stage", new CompletableFuture<>()::join);
      hold("termination", () -> neverShutDown.awaitTermination(1, TimeUnit.HOURS));
      hold("park", () -> { while (true) LockSupport.park(); });
      hold("accept", new ServerSocket(0, 1, InetAddress.getLoopbackAddress())::accept);
      Thread sleeper = hold("sleep", () -> { Thread.sleep(3_600_000); return 0; });
      hold("join", () -> { sleeper.join(); return 0; });
      System.out.println("holding");
      System.in.read();
    }
    readWrite.writeLock().unlock();
    stamped.unlockWrite(stamp);
    System.in.read();
  }
}
