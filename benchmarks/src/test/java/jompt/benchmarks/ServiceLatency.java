package jompt.benchmarks;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Program;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The latency of a Spring Boot service at a fixed rate. The two JVMs get their requests in turns of
 * a second. Each latency counts from when its request was due, so a pause is not hidden by the
 * requests that it kept from being sent.
 */
record ServiceLatency(Duration window) implements Experiment {
  private static final int PER_SECOND = 200;
  private static final int WARM_UP_REQUESTS = 3000;

  @Override
  public List<Reading> measure(Pair pair) throws Exception {
    Program shop = Program.named("monitoring/Shop");
    ScheduledExecutorService clients = Executors.newScheduledThreadPool(4);
    try (Child first = start(pair, 0, shop);
        Child second = start(pair, 1, shop)) {
      List<URI> urls =
          Stream.of(first, second)
              .map(
                  jvm ->
                      URI.create(
                          "http://127.0.0.1:" + jvm.awaitOut(" up\n").printed("port") + "/order"))
              .toList();
      try (Scraper firstScraper = new Scraper(first, pair.sides().get(0));
          Scraper secondScraper = new Scraper(second, pair.sides().get(1))) {
        IntStream.range(0, 2 * WARM_UP_REQUESTS)
            .parallel()
            .forEach(request -> Http.get(urls.get(request % 2)));
        List<DoubleStream.Builder> nanos = List.of(DoubleStream.builder(), DoubleStream.builder());
        for (int turn = 0; turn < 4 * Math.max(1, window.toSeconds()); turn++) {
          sendForASecond(urls.get(turn % 2), clients, nanos.get(turn % 2));
        }
        firstScraper.check();
        secondScraper.check();
        double[] ofFirst = nanos.get(0).build().toArray();
        double[] ofSecond = nanos.get(1).build().toArray();
        return IntStream.of(50, 99)
            .mapToObj(
                rank ->
                    new Reading(
                        "p" + rank,
                        StatUtils.percentile(ofFirst, rank),
                        StatUtils.percentile(ofSecond, rank)))
            .toList();
      }
    } finally {
      clients.shutdownNow();
    }
  }

  private static Child start(Pair pair, int side, Program shop) {
    return pair.command(pair.sides().get(side), shop.joinedClassPath(), shop.mainClass()).start();
  }

  private static void sendForASecond(
      URI url, ScheduledExecutorService clients, DoubleConsumer latencies) throws Exception {
    long start = System.nanoTime();
    List<Future<Long>> requests = new ArrayList<>();
    for (int i = 1; i <= PER_SECOND; i++) {
      long due = start + i * 1_000_000_000L / PER_SECOND;
      requests.add(
          clients.schedule(
              () -> {
                Http.get(url);
                return System.nanoTime() - due;
              },
              due - System.nanoTime(),
              TimeUnit.NANOSECONDS));
    }
    for (Future<Long> request : requests) {
      latencies.accept(request.get().doubleValue());
    }
  }
}
