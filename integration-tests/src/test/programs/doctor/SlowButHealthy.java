import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.IntStream;

/** Waits that look like hangs for some seconds. All end without an interrupt, so none is a proof. */
public class SlowButHealthy {
  static final long MILLIS = 5_000;
  static final ScheduledExecutorService TIMER = Executors.newScheduledThreadPool(1);

  public static void main(String[] args) throws Exception {
    List<Callable<Object>> cases =
        List.of(
            SlowButHealthy::slowHolder,
            SlowButHealthy::slowReader,
            SlowButHealthy::timedCycle,
            SlowButHealthy::timedGetOnOwnPool,
            SlowButHealthy::stageWithTimeout,
            SlowButHealthy::stageWithHomeMadeTimeout,
            SlowButHealthy::stageWithWatchdog,
            SlowButHealthy::eitherStage,
            SlowButHealthy::poolThatGrows,
            SlowButHealthy::lockHandedToALaterTask,
            SlowButHealthy::stampedLockOfAnEndedThread,
            SlowButHealthy::lateParty,
            SlowButHealthy::anotherThreadArrives,
            SlowButHealthy::slowInitializer,
            SlowButHealthy::slowStream,
            SlowButHealthy::holderAwaitsLatch);
    for (Future<Object> done : Executors.newCachedThreadPool().invokeAll(cases)) {
      done.get();
    }
    System.out.println("all ended");
    System.exit(0);
  }

  static Object slowHolder() throws Exception {
    Lock lock = new ReentrantLock();
    lock.lock();
    Future<Object> waiter = async(() -> { lock.lock(); return 1; });
    Thread.sleep(MILLIS);
    lock.unlock();
    return waiter.get();
  }

  static Object slowReader() throws Exception {
    ReadWriteLock lock = new ReentrantReadWriteLock();
    lock.readLock().lock();
    async(() -> { lock.writeLock().lock(); lock.writeLock().unlock(); return 1; });
    Thread.sleep(200);
    Future<Object> reader = async(() -> { lock.readLock().lock(); return 1; });
    Thread.sleep(MILLIS);
    lock.readLock().unlock();
    return reader.get();
  }

  static Object timedCycle() throws Exception {
    Lock first = new ReentrantLock();
    Lock second = new ReentrantLock();
    CyclicBarrier both = new CyclicBarrier(2);
    Future<Object> other = async(() -> { second.lock(); both.await(); first.lock(); return 1; });
    first.lock();
    both.await();
    second.tryLock(MILLIS, TimeUnit.MILLISECONDS);
    first.unlock();
    return other.get();
  }

  static Object timedGetOnOwnPool() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    return pool.submit(() -> pool.invokeAll(List.<Callable<Object>>of(() -> 1), MILLIS, TimeUnit.MILLISECONDS)).get();
  }

  static Object stageWithTimeout() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    return pool.submit(() -> CompletableFuture.supplyAsync(() -> 1, pool)
        .thenApply(one -> one).completeOnTimeout(0, MILLIS, TimeUnit.MILLISECONDS).thenApply(any -> any).join()).get();
  }

  static Object stageWithHomeMadeTimeout() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    return pool.submit(() -> {
      CompletableFuture<Integer> result = CompletableFuture.supplyAsync(() -> 1, pool);
      TIMER.schedule(() -> result.complete(0), MILLIS, TimeUnit.MILLISECONDS);
      return result.join();
    }).get();
  }

  static Object stageWithWatchdog() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    return pool.submit(() -> {
      CompletableFuture<Integer> result = CompletableFuture.supplyAsync(() -> 1, pool);
      async(() -> { Thread.sleep(MILLIS); return result.complete(0); });
      return result.join();
    }).get();
  }

  static Object eitherStage() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    CompletableFuture<Object> slow = async(() -> { Thread.sleep(MILLIS); return 1; });
    return pool.submit(() -> CompletableFuture.anyOf(CompletableFuture.supplyAsync(() -> 1, pool), slow).join()).get();
  }

  static Object poolThatGrows() throws Exception {
    ExecutorService pool = new ThreadPoolExecutor(1, 2, 1, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1));
    Future<Integer> outer = pool.submit(() -> pool.submit(() -> 1).get());
    Thread.sleep(MILLIS);
    pool.submit(() -> 2);
    return outer.get();
  }

  static Object lockHandedToALaterTask() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    Lock lock = new ReentrantLock();
    pool.submit(lock::lock).get();
    TIMER.schedule(() -> pool.execute(lock::unlock), MILLIS, TimeUnit.MILLISECONDS);
    lock.lock();
    return 1;
  }

  static Object stampedLockOfAnEndedThread() throws Exception {
    StampedLock lock = new StampedLock();
    async(lock::writeLock).get();
    TIMER.schedule(lock::tryUnlockWrite, MILLIS, TimeUnit.MILLISECONDS);
    return lock.writeLock();
  }

  static Object lateParty() throws Exception {
    CyclicBarrier step = new CyclicBarrier(2);
    async(() -> { step.await(); Thread.sleep(MILLIS); return step.await(); });
    step.await();
    return step.await();
  }

  static Object anotherThreadArrives() throws Exception {
    Phaser flushed = new Phaser(2);
    async(flushed::arrive);
    flushed.arriveAndAwaitAdvance();
    TIMER.schedule(flushed::arrive, MILLIS, TimeUnit.MILLISECONDS);
    return flushed.arriveAndAwaitAdvance();
  }

  static class Slow {
    static final Object VALUE = slowResult();
  }

  static Object slowResult() {
    return async(() -> { Thread.sleep(MILLIS); return 1; }).join();
  }

  static class Value implements Callable<Object> {
    @Override
    public Object call() {
      return Slow.VALUE;
    }
  }

  static Object slowInitializer() throws Exception {
    async(new Value());
    return new Value().call();
  }

  static Object slowStream() throws Exception {
    return new ForkJoinPool(2).submit(() -> IntStream.range(0, 4).parallel()
        .map(i -> async(() -> { Thread.sleep(i == 3 ? MILLIS : 100); return i; }).join().hashCode()).sum()).get();
  }

  static Object holderAwaitsLatch() throws Exception {
    Object monitor = new Object();
    CountDownLatch done = new CountDownLatch(1);
    TIMER.schedule(done::countDown, MILLIS, TimeUnit.MILLISECONDS);
    Future<Object> waiter;
    synchronized (monitor) {
      waiter = async(() -> { synchronized (monitor) { return 1; } });
      done.await();
    }
    return waiter.get();
  }

  static CompletableFuture<Object> async(Callable<Object> body) {
    CompletableFuture<Object> result = new CompletableFuture<>();
    new Thread(() -> {
      try {
        result.complete(body.call());
      } catch (Exception e) {
        result.completeExceptionally(e);
      }
    }).start();
    return result;
  }
}
