import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Needs its pool's queue to hold the very tasks that it submitted. Prints "true 1 3 4". */
public class PriorityTasks {
  record Job(int rank) implements Runnable, Comparable<Job> {
    @Override
    public void run() {
      System.out.print(" " + rank);
    }

    @Override
    public int compareTo(Job other) {
      return rank - other.rank;
    }
  }

  public static void main(String[] args) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>());
    Semaphore gate = new Semaphore(0);
    pool.execute(gate::acquireUninterruptibly);
    Job first = new Job(1);
    for (Job job : new Job[] {new Job(4), new Job(2), first, new Job(3)}) {
      pool.execute(job);
    }
    System.out.print(pool.getQueue().peek() == first && pool.remove(new Job(2)));
    gate.release();
    pool.shutdown();
  }
}
