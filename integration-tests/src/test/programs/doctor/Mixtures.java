import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Many hangs at once, each mixing several constructs. A hang's threads are named after its method.
 * Main stays able to run, so no proof can rest on the whole JVM standing still.
 */
public class Mixtures {
  interface Body {
    void run() throws Exception;
  }

  public static void main(String[] args) throws Exception {
    List<Body> hangs =
        List.of(
            Mixtures::monitorAndLock,
            Mixtures::lockAndFuture,
            Mixtures::lockAndStage,
            Mixtures::monitorAndForkJoin,
            Mixtures::twoPools,
            Mixtures::stageChain,
            Mixtures::wrappedWorkers,
            Mixtures::thirdReader,
            Mixtures::endedReader,
            Mixtures::idleOwner,
            Mixtures::signalled,
            Mixtures::twoClasses,
            Mixtures::subclass,
            Mixtures::mutualJoin,
            Mixtures::lockAtBarrier,
            Mixtures::timedCycle,
            Mixtures::closingPool,
            Mixtures::taskLeftPhaser);
    for (Body hang : hangs) {
      hang.run();
    }
    Thread.sleep(500);
    System.out.println("hung");
    System.in.read();
    System.exit(0);
  }

  static void monitorAndLock() {
    Object monitor = new Object();
    Lock lock = new ReentrantLock();
    CyclicBarrier both = new CyclicBarrier(2);
    start("monitorAndLock-a", () -> { synchronized (monitor) { both.await(); lock.lock(); } });
    start("monitorAndLock-b", () -> { lock.lock(); both.await(); synchronized (monitor) { lock.unlock(); } });
  }

  static void lockAndFuture() {
    Lock lock = new ReentrantLock();
    ExecutorService pool = pool("lockAndFuture-worker", 4);
    start("lockAndFuture-caller", () -> { lock.lock(); pool.submit(lock::lock).get(); });
  }

  static void lockAndStage() {
    Lock lock = new ReentrantLock();
    ExecutorService pool = pool("lockAndStage-worker", 4);
    start("lockAndStage-caller", () -> {
      lock.lock();
      CompletableFuture.runAsync(lock::lock, pool).thenApply(done -> 1).join();
    });
  }

  static void monitorAndForkJoin() {
    Object monitor = new Object();
    CountDownLatch running = new CountDownLatch(1);
    start("monitorAndForkJoin-caller", () -> {
      synchronized (monitor) {
        Future<?> task = new ForkJoinPool(2).submit(() -> { running.countDown(); synchronized (monitor) { return 1; } });
        running.await();
        task.get();
      }
    });
  }

  static void twoPools() {
    ExecutorService front = pool("twoPools-front", 1);
    ExecutorService back = pool("twoPools-back", 1);
    front.submit(() -> back.submit(() -> front.invokeAll(List.<Callable<Integer>>of(() -> 1))).get());
  }

  static void stageChain() {
    ExecutorService pool = pool("stageChain-worker", 1);
    pool.submit(() -> {
      CompletableFuture<Integer> part = CompletableFuture.supplyAsync(() -> 1, pool).thenApply(one -> one + 1);
      CompletableFuture.allOf(new CompletableFuture<>(), part).join();
    });
  }

  static void wrappedWorkers() {
    ExecutorService pool =
        Executors.newFixedThreadPool(1, worker -> new Thread(() -> worker.run(), "wrappedWorkers-worker"));
    pool.submit(() -> pool.submit(() -> 1).get());
  }

  /** The reader in the cycle is neither the lock's first nor its last. */
  static void thirdReader() throws Exception {
    ReadWriteLock table = new ReentrantReadWriteLock();
    Lock index = new ReentrantLock();
    Phaser turn = new Phaser(2);
    CountDownLatch indexed = new CountDownLatch(1);
    Body bystander = () -> { table.readLock().lock(); turn.arrive(); Thread.sleep(Long.MAX_VALUE); };
    start("slowReader", bystander);
    turn.arriveAndAwaitAdvance();
    start("thirdReader-reader", () -> { table.readLock().lock(); turn.arrive(); indexed.await(); index.lock(); });
    turn.arriveAndAwaitAdvance();
    start("slowReader", bystander);
    turn.arriveAndAwaitAdvance();
    start("thirdReader-writer", () -> { index.lock(); indexed.countDown(); table.writeLock().lock(); });
  }

  static void endedReader() throws Exception {
    ReadWriteLock table = new ReentrantReadWriteLock();
    start("endedReader-reader", table.readLock()::lock).join();
    start("endedReader-writer", table.writeLock()::lock);
  }

  static void idleOwner() throws Exception {
    Lock lock = new ReentrantLock();
    pool("idleOwner-worker", 1).submit(lock::lock).get();
    start("idleOwner-waiter", lock::lock);
  }

  /** The waiter has had its signal, but cannot get its lock back. */
  static void signalled() {
    Lock lock = new ReentrantLock();
    Condition ready = lock.newCondition();
    CountDownLatch held = new CountDownLatch(1);
    Thread waiter = start("signalled-waiter", () -> { lock.lock(); held.countDown(); ready.await(); });
    start("signalled-signaller", () -> { held.await(); lock.lock(); ready.signal(); waiter.join(); });
  }

  static final Phaser BOTH_CLASSES = new Phaser(2);

  static class Left {
    static final int VALUE = BOTH_CLASSES.arriveAndAwaitAdvance() + Right.VALUE;
  }

  static class Right {
    static final int VALUE = BOTH_CLASSES.arriveAndAwaitAdvance() + Left.VALUE;
  }

  static void twoClasses() {
    start("twoClasses-left", () -> System.out.println(Left.VALUE));
    start("twoClasses-right", () -> System.out.println(Right.VALUE));
  }

  static class Shape {
    static final Shape UNIT;

    static {
      awaitStuck(startCircle());
      UNIT = new Circle();
    }
  }

  static class Circle extends Shape {}

  static Thread startCircle() {
    return start("subclass-circle", () -> new Circle());
  }

  /** A thread that waits for a class's initializer is runnable, but stays at one instruction. */
  static void awaitStuck(Thread circle) {
    for (int sightings = 0; sightings < 10; LockSupport.parkNanos(20_000_000)) {
      StackTraceElement[] stack = circle.getStackTrace();
      boolean atNew = stack.length > 0 && stack[0].getMethodName().contains("startCircle");
      sightings = atNew ? sightings + 1 : 0;
    }
  }

  static void subclass() {
    start("subclass-shape", () -> new Shape());
  }

  static void mutualJoin() {
    start("mutualJoin-parent", () -> {
      Thread parent = Thread.currentThread();
      start("mutualJoin-child", parent::join).join();
    });
  }

  static void lockAtBarrier() {
    Lock lock = new ReentrantLock();
    CyclicBarrier step = new CyclicBarrier(2);
    start("lockAtBarrier-holder", () -> { lock.lock(); step.await(); step.await(); });
    start("lockAtBarrier-late", () -> { step.await(); lock.lock(); step.await(); });
  }

  static void timedCycle() {
    Lock first = new ReentrantLock();
    Lock second = new ReentrantLock();
    CyclicBarrier both = new CyclicBarrier(2);
    start("timedCycle-a", () -> { first.lock(); both.await(); second.tryLock(1, TimeUnit.HOURS); });
    start("timedCycle-b", () -> { second.lock(); both.await(); first.lock(); });
  }

  static void closingPool() {
    Lock lock = new ReentrantLock();
    ExecutorService pool = pool("closingPool-worker", 2);
    start("closingPool-closer", () -> {
      lock.lock();
      pool.execute(lock::lock);
      pool.shutdown();
      pool.awaitTermination(1, TimeUnit.DAYS);
    });
  }

  static void taskLeftPhaser() {
    Phaser flushed = new Phaser(2);
    pool("taskLeftPhaser-worker", 1).submit(flushed::arrive);
    start("taskLeftPhaser-waiter", () -> { flushed.arriveAndAwaitAdvance(); flushed.arriveAndAwaitAdvance(); });
  }

  static ExecutorService pool(String name, int size) {
    return Executors.newFixedThreadPool(size, worker -> new Thread(worker, name));
  }

  static Thread start(String name, Body body) {
    Thread thread = new Thread(() -> {
      try {
        body.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }, name);
    thread.start();
    return thread;
  }
}
