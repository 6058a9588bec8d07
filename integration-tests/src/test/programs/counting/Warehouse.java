import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Contends, until its input ends, for a semaphore, a monitor and a lock, and names three pools in
 * three ways. With an argument, its threads are virtual. Its methods are named to mislead.
 */
public class Warehouse {
  static final Semaphore DOCKS = new Semaphore(2);
  static final Semaphore ARRIVALS = new Semaphore(0);
  static final Lock LEDGER = new ReentrantLock(true);
  static final ExecutorService AUDITS = Executors.newFixedThreadPool(1);

  interface Step { void run() throws Exception; }

  static void forgetsADock() throws InterruptedException { DOCKS.acquire(); }

  static void unload() throws InterruptedException {
    DOCKS.acquire();
    try { Thread.sleep(10); } finally { DOCKS.release(); }
  }

  static synchronized void weigh() throws InterruptedException { Thread.sleep(20); }

  static void lock() throws InterruptedException {
    LEDGER.lock();
    try { Thread.sleep(10); } finally { LEDGER.unlock(); }
  }

  static ExecutorService poolOf(String team) {
    AtomicInteger number = new AtomicInteger();
    return new ThreadPoolExecutor(1, 3, 1, TimeUnit.DAYS, new ArrayBlockingQueue<>(7), body -> new Thread(body, team + "-" + number.incrementAndGet()));
  }

  static ExecutorService openOffice() { return Executors.newCachedThreadPool(); }

  static void repeat(int threads, boolean virtual, Step step) throws Exception {
    Runnable body = () -> {
      try { while (true) step.run(); } catch (Exception e) { throw new IllegalStateException(e); }
    };
    for (int i = 0; i < threads; i++) {
      if (virtual) { Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, body); } else { new Thread(body, "jompt-clerk-" + i).start(); }
    }
  }

  public static void main(String[] args) throws Exception {
    for (ExecutorService pool : List.of(poolOf("mail"), poolOf("report"), AUDITS, openOffice())) pool.submit(() -> 1).get();
    forgetsADock();
    ARRIVALS.release();
    ARRIVALS.acquire();
    repeat(4, args.length > 0, Warehouse::unload);
    repeat(4, args.length > 0, Warehouse::lock);
    repeat(6, args.length > 0, Warehouse::weigh);
    System.out.println("ready");
    System.in.read();
    System.exit(0);
  }
}
