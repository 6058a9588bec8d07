package benchmarks.micro;

import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.Blackhole;

/** An operation is one lock and unlock. */
public class Locks extends Microbenchmark {
  private final ReentrantLock lock = new ReentrantLock();
  private int count;

  @Benchmark
  public int uncontended() {
    lock.lock();
    try {
      return ++count;
    } finally {
      lock.unlock();
    }
  }

  @Benchmark
  @Threads(2)
  public void contended() {
    lock.lock();
    try {
      Blackhole.consumeCPU(50);
    } finally {
      lock.unlock();
    }
    Blackhole.consumeCPU(50);
  }
}
