package benchmarks.micro;

import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Phaser;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/**
 * An operation is one phase of two parties. The second is no thread of JMH's, because those stop at
 * different times and would leave each other waiting.
 */
public class Barriers extends Microbenchmark {
  private final Phaser phaser = new Phaser(2);
  private final CyclicBarrier barrier = new CyclicBarrier(2);

  @Setup
  public void startPartners() {
    repeatOnADaemon(phaser::arriveAndAwaitAdvance);
    repeatOnADaemon(barrier::await);
  }

  @Benchmark
  public int phaser() {
    return phaser.arriveAndAwaitAdvance();
  }

  @Benchmark
  public int cyclicBarrier() throws InterruptedException, BrokenBarrierException {
    return barrier.await();
  }

  private static void repeatOnADaemon(Callable<?> wait) {
    Thread partner =
        new Thread(
            () -> {
              try {
                while (true) {
                  wait.call();
                }
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            });
    partner.setDaemon(true);
    partner.start();
  }
}
