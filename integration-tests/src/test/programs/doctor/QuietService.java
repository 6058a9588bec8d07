import java.util.concurrent.*;

/**
 * Nothing is wrong: main waits for a signal, a request has failed, a producer is held back by a
 * consumer that keeps up its pace, an idle consumer's producer has ended, and a thread computes.
 */
public class QuietService {
  static final CountDownLatch STOP = new CountDownLatch(1);
  static volatile long result;

  static void compute() {
    for (long hash = 1; ; ) {
      for (int i = 0; i < 1_000_000; i++) hash = hash * 31 + i;
      result = hash;
      Thread.yield();
    }
  }

  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(STOP::countDown));
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      pool.submit(() -> Integer.parseInt("bad request")).get();
    } catch (ExecutionException refused) {
      System.out.println("refused one");
    }
    BlockingQueue<Integer> full = new ArrayBlockingQueue<>(1);
    pool.submit(() -> { while (true) full.put(1); });
    pool.submit(() -> { while (true) Thread.sleep(100 * full.take()); });
    BlockingQueue<Integer> empty = new LinkedBlockingQueue<>();
    pool.submit(() -> { while (true) empty.take(); });
    Thread.sleep(100);
    new Thread(() -> empty.add(1)).start();
    pool.execute(QuietService::compute);
    System.out.println("ready");
    STOP.await();
  }
}
