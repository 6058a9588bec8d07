import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Each method whose name starts with "healthy" must appear in no finding; each other one in one. */
public class SilentFaults {
  static final ExecutorService POOL = Executors.newFixedThreadPool(2);

  public static void main(String[] args) throws Exception {
    healthyReads();
    healthyOrders();
    healthyPools();
    inversion();
    storm();
    poolForEachRequest();
    lostStage();
    System.out.println("done");
    while (System.in.available() == 0) {
      System.gc();
      Thread.sleep(500);
    }
    System.exit(0);
  }

  static int fail() {
    throw new IllegalStateException("failed");
  }

  static void lostStage() {
    CompletableFuture.supplyAsync(SilentFaults::fail, POOL);
  }

  static void healthyReads() throws Exception {
    Future<Integer> late = POOL.submit(() -> fail());
    while (!late.isDone()) {
      Thread.sleep(10);
    }
    try {
      late.get();
    } catch (ExecutionException seen) {
      CompletableFuture.supplyAsync(() -> fail(), POOL).exceptionally(failure -> 0).join();
    }
    CompletableFuture<Integer> failed = CompletableFuture.supplyAsync(() -> fail(), POOL);
    while (!failed.isDone()) {
      Thread.sleep(10);
    }
    failed.handle((value, failure) -> 0).join();
    try {
      IntStream.range(0, 1000).parallel().forEach(i -> fail());
    } catch (IllegalStateException seen) {
      new ForkJoinPool(1).submit(() -> 1).join();
    }
  }

  static void inversion() throws Exception {
    Lock accounts = new ReentrantLock();
    Object audit = new Object();
    run("transfer", () -> { accounts.lock(); synchronized (audit) { accounts.unlock(); } });
    run("statement", () -> { synchronized (audit) { accounts.lock(); accounts.unlock(); } });
  }

  static void healthyOrders() throws Exception {
    Object gate = new Object();
    Object left = new Object();
    Object right = new Object();
    run("gated-1", () -> { synchronized (gate) { synchronized (left) { synchronized (right) { gate.notify(); } } } });
    run("gated-2", () -> { synchronized (gate) { synchronized (right) { synchronized (left) { gate.notify(); } } } });
    Lock first = new ReentrantLock();
    Lock second = new ReentrantLock();
    run("trying-1", () -> { first.lock(); second.lock(); second.unlock(); first.unlock(); });
    run("trying-2", () -> { second.lock(); if (first.tryLock()) { first.unlock(); } second.unlock(); });
  }

  static void storm() throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    CompletableFuture<Integer> reply = new CompletableFuture<>();
    CountDownLatch blocked = new CountDownLatch(40);
    for (int i = 0; i < 40; i++) {
      pool.execute(() -> { blocked.countDown(); reply.join(); });
    }
    blocked.await();
    Thread.sleep(1500);
    reply.complete(1);
    pool.shutdown();
  }

  static void poolForEachRequest() throws Exception {
    for (int request = 0; request < 12; request++) {
      Executors.newFixedThreadPool(1).submit(() -> 1).get();
    }
  }

  static void healthyPools() throws Exception {
    List<ExecutorService> pools = new ArrayList<>();
    for (int request = 0; request < 12; request++) {
      ExecutorService pool = Executors.newFixedThreadPool(1);
      pools.add(pool);
      pool.submit(() -> 1).get();
      pool.shutdown();
      pool.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  static void run(String name, Runnable body) throws InterruptedException {
    Thread thread = new Thread(body, name);
    thread.start();
    thread.join();
  }
}
