import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/**
 * Parallel programs that are each slow for one reason, and two that are not. Runs the method that
 * args[0] names, and prints by its own CPU clocks how many microseconds of work it did in all, and
 * how many of them had to be serial.
 */
public class SlowPrograms {
  static final ThreadMXBean CLOCKS = ManagementFactory.getThreadMXBean();
  static final int CORES = Runtime.getRuntime().availableProcessors();
  static final LongAdder WORK = new LongAdder();
  static final LongAdder SERIAL = new LongAdder();
  static volatile long sink;
  static volatile int turn;

  /** Uses about this much CPU time, and returns how much exactly. */
  static long burn(double millis) {
    long start = CLOCKS.getCurrentThreadCpuTime();
    long used = 0;
    for (long x = 1; used < millis * 1e6; used = CLOCKS.getCurrentThreadCpuTime() - start) {
      for (int i = 0; i < 20_000; i++) {
        x = x * 6364136223846793005L + (x >>> 7) + 1;
      }
      sink = x;
    }
    WORK.add(used);
    return used;
  }

  static void invokeAll(int threads, List<Callable<Long>> jobs) throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    pool.invokeAll(jobs);
    pool.shutdown();
  }

  static void oversubscribed() throws InterruptedException {
    invokeAll(16 * CORES, Collections.nCopies(16 * CORES, () -> burn(50)));
  }

  /** Needs -Xmx128m -XX:+UseSerialGC. */
  static void gcBound() {
    Object[] live = new Object[1_500_000];
    Arrays.setAll(live, i -> new long[4]);
    var collectors = ManagementFactory.getGarbageCollectorMXBeans();
    java.util.function.LongSupplier paused = () -> collectors.stream().mapToLong(each -> each.getCollectionTime()).sum();
    long start = System.nanoTime();
    // Until the pauses outweigh the start, however long that took.
    long enough = Math.max(1_000, ManagementFactory.getRuntimeMXBean().getUptime());
    while (paused.getAsLong() < enough && System.nanoTime() - start < 30e9) {
      IntStream.range(0, 8).parallel().forEach(part -> {
        for (int i = 0; i < 50_000; i++) {
          live[ThreadLocalRandom.current().nextInt(live.length)] = new long[4];
        }
      });
    }
    System.out.println("paused=" + paused.getAsLong());
  }

  static void blockingOnAPipe() {
    IntStream.range(0, 40 * CORES).parallel().map(i -> fetch()).sum();
  }

  static int fetch() {
    try {
      Pipe pipe = Pipe.open();
      Thread answer = new Thread(() -> {
        try (Pipe.SinkChannel end = pipe.sink()) {
          Thread.sleep(50);
        } catch (IOException | InterruptedException failure) {
          throw new IllegalStateException(failure);
        }
      });
      answer.start();
      try (Pipe.SourceChannel source = pipe.source()) {
        return source.read(ByteBuffer.allocate(1));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static void spinWait() throws InterruptedException {
    invokeAll(2, IntStream.range(0, 24).<Callable<Long>>mapToObj(me -> () -> {
      awaitTurn(me);
      SERIAL.add(burn(50));
      turn = me + 1;
      return 0L;
    }).toList());
  }

  static void awaitTurn(int me) {
    while (turn != me) {
      Thread.onSpinWait();
    }
  }

  static void lockInStream() {
    Lock lock = new ReentrantLock();
    IntStream.range(0, 200).parallel().forEach(i -> {
      burn(1);
      lock.lock();
      SERIAL.add(burn(4));
      lock.unlock();
    });
  }

  static void syncMapStream() {
    Map<Integer, Long> cache = Collections.synchronizedMap(new HashMap<>());
    SERIAL.add(IntStream.range(0, 600).parallel().mapToLong(id -> cache.computeIfAbsent(id, key -> burn(2))).sum());
  }

  static void serialPhase() {
    for (int round = 0; round < 4; round++) {
      IntStream.range(0, 32).parallel().forEach(i -> burn(3));
      merge();
    }
  }

  static void merge() {
    SERIAL.add(burn(400));
  }

  static void submitGetLoop() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    for (int i = 0; i < 30; i++) {
      SERIAL.add(pool.submit(() -> burn(40)).get());
    }
    pool.shutdown();
  }

  static void forkJoinOrder() {
    SERIAL.add(new ForkJoinPool(2).invoke(new Sum(64)));
  }

  static class Sum extends RecursiveTask<Long> {
    final int leaves;

    Sum(int leaves) {
      this.leaves = leaves;
    }

    @Override
    protected Long compute() {
      if (leaves == 1) {
        return burn(14);
      }
      Sum left = new Sum(leaves / 2);
      left.fork();
      return left.join() + new Sum(leaves / 2).compute();
    }
  }

  static void tinyStreams() {
    List<Integer> row = IntStream.range(0, 16).boxed().toList();
    for (int i = 0; i < 60_000; i++) {
      sink = row.parallelStream().mapToLong(x -> x * x).sum();
    }
  }

  /** The first batch of a source of unknown size is one chunk on JDK 17. */
  static void linesNoSplit() {
    SERIAL.add(new BufferedReader(new StringReader("line\n".repeat(120))).lines().parallel().mapToLong(line -> burn(5)).sum());
  }

  static void movingStraggler() throws InterruptedException {
    CyclicBarrier barrier = new CyclicBarrier(2);
    invokeAll(2, IntStream.range(0, 2).<Callable<Long>>mapToObj(me -> () -> {
      for (int step = 0; step < 80; step++) {
        if (step % 2 == me) {
          refine();
        } else {
          burn(4);
        }
        exchangeEdges(barrier);
        burn(4);
        barrier.await();
      }
      return 0L;
    }).toList());
  }

  static void refine() {
    SERIAL.add(burn(24));
  }

  static void exchangeEdges(CyclicBarrier barrier) throws Exception {
    barrier.await();
  }

  static void evenStream() {
    IntStream.range(0, 400).parallel().mapToLong(i -> burn(2.5)).sum();
  }

/** The worker that ends the first stage submits the second. */
static void stages() {
  ExecutorService pool = Executors.newFixedThreadPool(2);
  CompletableFuture<Long> start = new CompletableFuture<>();
  CompletableFuture<Long> first = start.thenApplyAsync(x -> x + 1, pool);
  CompletableFuture<Long> second = first.thenCombineAsync(start, Long::sum, pool);
  start.complete(1L);
  second.join();
  pool.shutdown();
}


  static void nothingParallel() {
    SERIAL.add(burn(800));
  }

  /** Six stages in a row, each as long as the longer of its two parts, and each joined in its own way. */
  static void everyEdge() throws Exception {
    Runnable longer = () -> SERIAL.add(burn(200));
    Runnable shorter = () -> burn(80);
    ExecutorService pool = Executors.newFixedThreadPool(2);

    Thread plain = new Thread(longer);
    plain.start();
    shorter.run();
    plain.join();

    Future<?> submitted = pool.submit(longer);
    shorter.run();
    submitted.get();

    CountDownLatch latch = new CountDownLatch(2);
    for (Runnable part : List.of(longer, shorter)) {
      pool.execute(() -> {
        part.run();
        latch.countDown();
      });
    }
    latch.await();

    CompletableFuture.allOf(CompletableFuture.runAsync(longer, pool), CompletableFuture.runAsync(shorter, pool)).join();

    Phaser phaser = new Phaser(2);
    pool.execute(() -> {
      longer.run();
      phaser.arrive();
    });
    shorter.run();
    phaser.arriveAndAwaitAdvance();

    pool.execute(longer);
    pool.execute(shorter);
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
    longer.run();
  }

  public static void main(String[] args) throws Exception {
    // Loading the streams' classes would count as work.
    IntStream.range(0, 2).parallel().mapToLong(i -> i).sum();
    SlowPrograms.class.getDeclaredMethod(args[0]).invoke(null);
    System.out.println("work=" + WORK.sum() / 1_000);
    System.out.println("serial=" + SERIAL.sum() / 1_000);
  }
}
