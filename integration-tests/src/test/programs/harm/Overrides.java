import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Overrides what an agent might call, and prints each method that jompt does call. */
public class Overrides {
  static void check() {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    for (int i = 2; i < stack.length; i++) {
      if (stack[i].getClassName().startsWith("jompt.")) {
        System.out.println(stack[i] + " called " + stack[1].getMethodName());
        return;
      }
    }
  }

  static class OwnThread extends Thread {
    OwnThread(Runnable body) { super(body); setDaemon(true); }
    @Override public Thread.State getState() { check(); return super.getState(); }
    @Override public long getId() { check(); return super.getId(); }
    @Override public StackTraceElement[] getStackTrace() { check(); return super.getStackTrace(); }
    @Override public int hashCode() { check(); return 1; }
    @Override public boolean equals(Object other) { check(); return this == other; }
    @Override public String toString() { check(); return "own"; }
  }

  static class OwnQueue extends LinkedBlockingQueue<Runnable> {
    @Override public int size() { check(); return super.size(); }
    @Override public int remainingCapacity() { check(); return super.remainingCapacity(); }
    @Override public Iterator<Runnable> iterator() { check(); return super.iterator(); }
  }

  static class OwnPool extends ThreadPoolExecutor {
    OwnPool() { super(1, 1, 1, TimeUnit.SECONDS, new OwnQueue(), OwnThread::new); }
    @Override public boolean isTerminated() { check(); return super.isTerminated(); }
    @Override public boolean isShutdown() { check(); return super.isShutdown(); }
    @Override public boolean allowsCoreThreadTimeOut() { check(); return false; }
    @Override public BlockingQueue<Runnable> getQueue() { check(); return super.getQueue(); }
  }

  static class OwnForkJoinPool extends ForkJoinPool {
    @Override public boolean isTerminated() { check(); return super.isTerminated(); }
    @Override public boolean isShutdown() { check(); return super.isShutdown(); }
    @Override public int getParallelism() { check(); return super.getParallelism(); }
    @Override public int getPoolSize() { check(); return super.getPoolSize(); }
    @Override public ForkJoinWorkerThreadFactory getFactory() { check(); return super.getFactory(); }
  }

  static class OwnTasks extends ArrayList<Callable<Integer>> {
    @Override public int size() { check(); return super.size(); }
  }

  static class OwnFailure extends RuntimeException {
    @Override public String getMessage() { check(); return "own"; }
    @Override public StackTraceElement[] getStackTrace() { check(); return super.getStackTrace(); }
    @Override public Throwable getCause() { check(); return null; }
    @Override public String toString() { check(); return "own"; }
  }

  public static void main(String[] args) throws Exception {
    OwnTasks tasks = new OwnTasks();
    tasks.add(() -> { throw new OwnFailure(); });
    for (ExecutorService pool : List.of(new OwnPool(), new OwnForkJoinPool())) {
      pool.invokeAll(tasks);
      pool.shutdown();
    }
    new OwnForkJoinPool().submit(() -> 1).get();
    OwnPool stuck = new OwnPool();
    Lock lock = new ReentrantLock();
    Thread careless = new OwnThread(lock::lock);
    careless.start();
    careless.join();
    stuck.execute(lock::lock);
    stuck.execute(lock::lock);
    Object monitor = new Object();
    CountDownLatch entered = new CountDownLatch(1);
    new OwnThread(() -> {
      synchronized (monitor) {
        entered.countDown();
        lock.lock();
      }
    }).start();
    entered.await();
    Thread plain = new Thread(() -> { synchronized (monitor) { entered.countDown(); } });
    plain.setDaemon(true);
    plain.start();
    System.out.println("stuck");
    System.in.read();
  }
}
