import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Prints the serialized form of used objects. With an argument, counts ForkJoinTask's fields. */
public class Shapes {
  /** Has no serialVersionUID, so the stream holds a hash of its members. */
  static class Job extends CountedCompleter<Integer> {
    int runs;

    @Override
    public synchronized void compute() {
      synchronized (Job.class) {
        runs++;
      }
      tryComplete();
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      System.out.print(ForkJoinTask.class.getDeclaredFields().length);
      return;
    }
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    lock.unlock();
    Job done = new Job();
    new ForkJoinPool(1).execute(done);
    while (!done.isDone()) {
      Thread.onSpinWait();
    }
    for (Object object :
        List.of(
            lock,
            lock.newCondition(),
            new ReentrantReadWriteLock(),
            new StampedLock(),
            new Semaphore(3),
            new ArrayBlockingQueue<>(1),
            new ConcurrentHashMap<>(),
            new Job(),
            done)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(object);
      }
      System.out.println(HexFormat.of().formatHex(bytes.toByteArray()));
    }
  }
}
