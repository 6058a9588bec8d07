package jompt.it.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * A Spring Boot service under load, on platform and on virtual threads, with a real Prometheus and
 * the shipped rules on shorter windows. The load's path chooses the trouble.
 */
@Isolated
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServiceIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String REQUEST_POOL = "-exec";
  private static final List<Service> SERVICES = new ArrayList<>();
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();
  private static HttpServer downstream;
  private static Prometheus prometheus;

  private record Service(Jdk jdk, boolean virtual, Child child) {
    String instance() {
      return child.url("/metrics").getAuthority();
    }

    URI site(String path) {
      return URI.create("http://127.0.0.1:" + child.printed("port") + path);
    }

    @Override
    public String toString() {
      return jdk + (virtual ? ", virtual threads" : ", platform threads");
    }
  }

  /** Clients of each service, that send one request after another. */
  private static final class Load implements AutoCloseable {
    final AtomicLong answers = new AtomicLong();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private volatile boolean over;

    Load(String path, int clients, long pauseMillis) {
      for (Service service : SERVICES) {
        URI url = service.site(path);
        for (int i = 0; i < clients; i++) {
          running.add(CompletableFuture.runAsync(() -> request(url, pauseMillis), THREADS));
        }
      }
    }

    private void request(URI url, long pauseMillis) {
      while (!over) {
        Http.get(url);
        answers.incrementAndGet();
        pause(pauseMillis);
      }
    }

    /** Fails if any request did. */
    @Override
    public void close() {
      over = true;
      running.forEach(CompletableFuture::join);
    }
  }

  @BeforeAll
  static void start() throws IOException {
    Requires.program("prometheus");
    downstream = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
    downstream.setExecutor(THREADS);
    downstream.createContext(
        "/",
        exchange -> {
          try (exchange) {
            pause(300);
            exchange.sendResponseHeaders(200, -1);
          }
        });
    downstream.start();
    startService(Jdk.all().get(0), false);
    if (Jdk.newest().version() >= 21) {
      startService(Jdk.newest(), true);
    }
    prometheus =
        new Prometheus(
            Prometheus.shippedRules().replace("[5m]", "[4s]").replaceAll("for: \\d+m", "for: 1s"),
            SERVICES.stream().map(Service::instance).toList());
    SERVICES.forEach(service -> service.child.awaitOut(" up\n"));
  }

  @AfterAll
  static void stop() {
    SERVICES.forEach(service -> service.child.close());
    if (prometheus != null) {
      prometheus.close();
    }
    if (downstream != null) {
      downstream.stop(0);
    }
    THREADS.shutdown();
  }

  @Test
  @Order(1)
  void healthyNoAlertIsEvenPending() {
    try (Load load = new Load("/order", 2, 30)) {
      eventually(
          () ->
              assertThat(
                      prometheus.values(
                          "sum by (instance) (rate(jompt_state_seconds_total[4s])) > 0"))
                  .hasSameSizeAs(SERVICES));
      eventually(() -> assertThat(load.answers).hasValueGreaterThan(100));
      await()
          .atMost(PATIENCE)
          .during(Duration.ofSeconds(4))
          .untilAsserted(
              () ->
                  SERVICES.forEach(
                      service ->
                          assertThat(prometheus.alerts(service.instance()))
                              .as("%s", service)
                              .isEmpty()));
    }
  }

  @Test
  @Order(2)
  void theDependencyAloneGivesActuatorRealHistograms() {
    for (Service service : SERVICES) {
      eventually(
          () ->
              assertThat(Http.get(service.site("/actuator/prometheus")))
                  .contains(
                      "# TYPE jompt_resource_wait_seconds histogram", "jompt_resource_capacity{"));
    }
  }

  @Test
  @Order(3)
  void tooFewConnections() {
    try (Load unused = new Load("/export", 7, 0)) {
      sideBySide(
          SERVICES,
          service ->
              assertExplained(service, "JomptResourceSaturated", "orders-db", "exportOrders"));
    }
  }

  /** Virtual threads do not run out, so there the connections to the downstream do. */
  @Test
  @Order(4)
  void everyRequestThreadBusyOnASlowDownstream() {
    try (Load unused = new Load("/quote", 24, 0)) {
      sideBySide(
          SERVICES,
          service ->
              assertExplained(
                  service,
                  service.virtual ? "JomptResourceSaturated" : "JomptPoolSaturated",
                  service.virtual ? "httpclient5" : REQUEST_POOL,
                  "fetchQuote"));
    }
  }

  /** Before JDK 24, the virtual threads that want the monitor fill the carriers' pool. */
  @Test
  @Order(5)
  void aSynchronizedHotSpot() {
    try (Load unused = new Load("/price", 7, 0)) {
      sideBySide(
          SERVICES,
          service -> {
            boolean pins = service.virtual && service.jdk.version() < 24;
            assertExplained(
                service,
                pins ? "JomptPoolSaturated" : "JomptLockContention",
                pins ? "carrier" : "PriceList",
                "recalculate");
          });
    }
  }

  private static void assertExplained(
      Service service, String alert, String subject, String method) {
    Child child = service.child;
    eventually(
        () ->
            assertThat(prometheus.alerts(service.instance()))
                .as("%s", service)
                .anyMatch(line -> line.startsWith("firing " + alert) && line.contains(subject)));
    eventually(
        () ->
            assertThat(
                    child.scrape().samples().stream()
                        .filter(sample -> sample.value() > 0)
                        .map(sample -> sample.labels().get("site")))
                .as("/metrics on %s", service)
                .anyMatch(site -> site != null && site.contains(method)));
    eventually(
        () ->
            assertThat(Http.get(child.url("/report.txt?from=4s")))
                .as("report on %s", service)
                .contains(subject, method));
    sideBySide(
        List.of(List.of("top", "--once"), List.of("doctor")),
        command ->
            eventually(
                () ->
                    assertThat(
                            Command.jompt(service.jdk, command.get(0), child.pid())
                                .args(command.stream().skip(1).toArray())
                                .run()
                                .out())
                        .as("%s on %s", command, service)
                        .contains(subject, method)));
  }

  private static <T> void sideBySide(List<T> subjects, Consumer<T> check) {
    CompletableFuture.allOf(
            subjects.stream()
                .map(each -> CompletableFuture.runAsync(() -> check.accept(each), THREADS))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private static void startService(Jdk jdk, boolean virtual) {
    Child child =
        Program.named(
                "monitoring/Shop", Project.jarOf("micrometer-binder"), Project.jarOf("ompt-bridge"))
            .on(jdk)
            .quick()
            .agent("stall=2s")
            .flags(
                "-Ddownstream=http://127.0.0.1:" + downstream.getAddress().getPort(),
                "-Djdk.virtualThreadScheduler.parallelism=2")
            .args("--spring.threads.virtual.enabled=" + virtual)
            .timeout(Duration.ofMinutes(15))
            .start();
    SERVICES.add(new Service(jdk, virtual, child));
  }

  private static void eventually(ThrowingRunnable assertions) {
    await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(500))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .untilAsserted(assertions);
  }

  /** Part of the load, and not a wait for a result. */
  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
