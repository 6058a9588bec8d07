package jompt.benchmarks;

import java.net.URI;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import jompt.it.harness.Child;
import jompt.it.harness.Http;

/** Scrapes a JVM every other second, which is once in each second of its half of the time. */
final class Scraper implements AutoCloseable {
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> scrapes;

  Scraper(Child jvm, Variant variant) {
    URI url = variant.servesMetrics() ? jvm.url("/metrics") : null;
    scrapes =
        thread.scheduleAtFixedRate(
            () -> {
              if (url != null) {
                Http.get(url);
              }
            },
            0,
            2,
            TimeUnit.SECONDS);
  }

  /** Throws if a scrape has failed, since that JVM has then done less than it should. */
  void check() throws ExecutionException, InterruptedException {
    if (scrapes.isDone()) {
      scrapes.get();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
