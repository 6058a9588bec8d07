package jompt.benchmarks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.net.URI;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Metrics;

/**
 * A JVM that runs {@code Repeat}. Between its turns it is stopped, so that its compiler and its
 * agent take nothing from the others. If jompt watches, it is scraped once in each second it runs.
 */
final class TurnTaker implements AutoCloseable {
  private static final long SECOND_NANOS = 1_000_000_000;

  private final Child child;
  private final boolean watched;
  private final ScheduledExecutorService scraper = Executors.newSingleThreadScheduledExecutor();
  private int turns;
  private long nanosRun;

  TurnTaker(Child child, boolean watched) {
    this.child = child;
    this.watched = watched;
  }

  void takeTurn() throws InterruptedException, ExecutionException {
    signal("CONT");
    child.awaitOut("ready");
    URI url = watched ? child.url("/metrics") : null;
    Runnable scrape = url == null ? () -> {} : () -> Http.get(url);
    long start = System.nanoTime();
    Future<?> scrapes =
        scraper.scheduleAtFixedRate(
            scrape, SECOND_NANOS - nanosRun % SECOND_NANOS, SECOND_NANOS, NANOSECONDS);
    child.pressEnter().awaitOut("run " + ++turns + " done");
    nanosRun += System.nanoTime() - start;
    if (!scrapes.cancel(false)) {
      scrapes.get(); // Throws what stopped them.
    }
    // A scrape that is under way needs the JVM.
    scraper.submit(() -> {}).get();
    signal("STOP");
  }

  String output() {
    return child.out();
  }

  /** Lets the JVM exit, and returns its last metrics if it has any. */
  Optional<Metrics> finish() {
    signal("CONT");
    Optional<Metrics> metrics = watched ? Optional.of(child.scrape()) : Optional.empty();
    child.succeeded();
    return metrics;
  }

  @Override
  public void close() {
    scraper.shutdownNow();
    child.close();
  }

  private void signal(String name) {
    Command.of("sh", "-c", "kill -" + name + " " + child.pid()).run().succeeded();
  }
}
