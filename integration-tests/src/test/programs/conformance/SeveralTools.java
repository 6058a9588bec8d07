import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import jompt.ompt.*;

/** Java tools that each print what they saw of {@code ToolTarget}. */
public class SeveralTools {
  /** Marks every thread, region and task with itself, and expects to find that mark later. */
  public static class Slots implements Tool {
    private final AtomicInteger found = new AtomicInteger();
    private final AtomicInteger wrong = new AtomicInteger();
    private final AtomicInteger openThreads = new AtomicInteger();
    private DataSlot<OmptThread, Object> threads;
    private DataSlot<Region, Object> regions;
    private DataSlot<Task, Object> tasks;

    @Override
    public boolean initialize(ToolContext context) {
      threads = context.newThreadSlot();
      regions = context.newRegionSlot();
      tasks = context.newTaskSlot();
      return true;
    }

    private <O> void mark(DataSlot<O, Object> slot, O owner) {
      if (slot.get(owner) != null) wrong.incrementAndGet();
      slot.set(owner, this);
    }

    private <O> void expectMark(DataSlot<O, Object> slot, O owner) {
      (slot.get(owner) == this ? found : wrong).incrementAndGet();
    }

    @Override
    public void threadBegin(OmptThread thread, ThreadType type) {
      openThreads.incrementAndGet();
      mark(threads, thread);
    }

    @Override
    public void threadEnd(OmptThread thread) {
      openThreads.decrementAndGet();
      if (threads.get(thread) != this) wrong.incrementAndGet();
    }

    @Override
    public void parallelBegin(OmptThread thread, Task encountering, Region region) {
      mark(regions, region);
    }

    @Override
    public void parallelEnd(OmptThread thread, Task encountering, Region region) {
      expectMark(regions, region);
    }

    @Override
    public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
      mark(tasks, task);
    }

    @Override
    public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
      if (status != TaskStatus.SWITCH) return;
      expectMark(tasks, next);
      if (Ompt.get().getThreadData(Thread.currentThread()).map(threads::get).orElse(null) != this) {
        wrong.incrementAndGet();
      }
    }

    @Override
    public void finish() {
      System.out.printf("%s found=%s wrong=%s open=%s%n", getClass().getSimpleName(), found, wrong, openThreads);
    }
  }

  public static class OtherSlots extends Slots {}

  public static class Throwing implements Tool {
    @Override
    public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
      System.out.println("Throwing was called");
      throw new IllegalStateException("broken on purpose");
    }
  }

  public static class Declining implements Tool {
    @Override
    public boolean initialize(ToolContext context) {
      return false;
    }

    @Override
    public void threadBegin(OmptThread thread, ThreadType type) {
      System.out.println("Declining was called");
    }
  }

  /** Uses a lock and a pool in its callbacks, and would hear of both if they caused events. */
  public static class Concurrent implements Tool {
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicInteger handedOver = new AtomicInteger();
    private final AtomicInteger ownEvents = new AtomicInteger();
    private final ExecutorService pool = Executors.newCachedThreadPool(Concurrent::daemon);
    private volatile long lockId;

    private static Thread daemon(Runnable body) {
      Thread thread = new Thread(body);
      thread.setDaemon(true);
      return thread;
    }

    @Override
    public boolean initialize(ToolContext context) {
      lockId = context.ompt().waitIdOf(lock).value();
      return true;
    }

    @Override
    public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
      lock.lock();
      try {
        pool.execute(
            () -> {
              lock.lock();
              handedOver.incrementAndGet();
              lock.unlock();
            });
      } finally {
        lock.unlock();
      }
    }

    @Override
    public void poolBegin(OmptThread thread, Pool begun) {
      if (begun.executor() == pool) ownEvents.incrementAndGet();
    }

    @Override
    public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
      if (waitId.value() == lockId) ownEvents.incrementAndGet();
    }

    @Override
    public void finish() {
      pool.shutdown();
      try {
        pool.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
      System.out.printf("Concurrent tasks=%s own=%s%n", handedOver, ownEvents);
    }
  }

  /** Obeys OpenMP's commands: 1 starts it, 2 pauses it and 4 ends it. */
  public static class Controlled implements Tool {
    private final AtomicInteger tasks = new AtomicInteger();
    private ToolContext context;
    private SetResult answer;

    @Override
    public boolean initialize(ToolContext context) {
      this.context = context;
      answer = context.setCallback(Callback.TASK_CREATE, true);
      return true;
    }

    @Override
    public int controlTool(int command, int modifier, Object argument) {
      switch (command) {
        case 1, 2 -> context.setCallback(Callback.TASK_CREATE, command == 1);
        case 4 -> context.finalizeTool();
        default -> {
          return 1;
        }
      }
      return 0;
    }

    @Override
    public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
      tasks.incrementAndGet();
    }

    @Override
    public void finish() {
      System.out.printf("Controlled tasks=%s answer=%s%n", tasks, answer);
    }
  }

  /** Wants only a cheap callback, and later asks for one that the JDK was not rewritten for. */
  public static class Late implements Tool {
    private ToolContext context;

    @Override
    public boolean initialize(ToolContext context) {
      this.context = context;
      return true;
    }

    @Override
    public int controlTool(int command, int modifier, Object argument) {
      if (command == 4) {
        System.out.println("Late answer=" + context.setCallback(Callback.MUTEX_ACQUIRE, true));
      }
      return 1;
    }
  }
}
