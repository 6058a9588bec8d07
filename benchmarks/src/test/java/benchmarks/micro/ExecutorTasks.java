package benchmarks.micro;

import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** An operation is one empty task that one thread submits and another runs. */
public class ExecutorTasks extends Microbenchmark {
  private static final int BATCH = 10_000;

  private ExecutorService pool;

  @Setup
  public void startPool() {
    pool = Executors.newFixedThreadPool(1);
    if (Boolean.getBoolean(MICROMETER)) {
      pool = ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), pool, "benchmark");
    }
  }

  @TearDown
  public void stopPool() {
    pool.shutdown();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void empty() throws InterruptedException {
    for (int i = 1; i < BATCH; i++) {
      pool.execute(() -> {});
    }
    CountDownLatch done = new CountDownLatch(1);
    pool.execute(done::countDown);
    done.await();
  }
}
