package jompt.it.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.AggregationTemporality;
import io.opentelemetry.proto.metrics.v1.HistogramDataPoint;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the agent pushes, decoded with OpenTelemetry's own classes. */
class OtlpIT {
  private static final Program GUARDED = Program.named("monitoring/Guarded");
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final String INTERVAL = "OTEL_METRIC_EXPORT_INTERVAL";

  private final List<Push> pushes = new CopyOnWriteArrayList<>();
  private HttpServer receiver;
  private volatile int status = 200;

  private record Push(String request, Headers headers, ResourceMetrics body) {
    List<Metric> metrics() {
      return body.getScopeMetricsList().stream()
          .flatMap(scope -> scope.getMetricsList().stream())
          .toList();
    }

    Metric metric(String name) {
      return metrics().stream()
          .filter(metric -> metric.getName().equals(name))
          .findFirst()
          .orElse(Metric.getDefaultInstance());
    }

    double submitted() {
      return metric("jompt.tasks.submitted").getSum().getDataPointsList().stream()
          .mapToDouble(NumberDataPoint::getAsDouble)
          .sum();
    }
  }

  @AfterEach
  void stop() {
    if (receiver != null) {
      receiver.stop(0);
    }
  }

  @OnEachJdk
  void pushesPeriodicallyAndAtExitAsTheDocsShow(Jdk jdk) throws IOException {
    MatchResult recipe =
        Pattern.compile("export (\\w+)=(\\w+)\njava -javaagent:jompt.jar=(\\S+)")
            .matcher(Project.read(Project.ROOT.resolve("docs/monitoring.md")))
            .results()
            .findFirst()
            .orElseThrow();
    String options =
        recipe.group(3).replace("localhost:4318", listen(HttpServer.create(ANY_PORT, 0)));
    try (Child child =
        GUARDED
            .on(jdk)
            .quick()
            .agent(options, "port=off")
            .env(recipe.group(1), recipe.group(2))
            .env(INTERVAL, "300")
            .env("OTEL_RESOURCE_ATTRIBUTES", "service.name=overridden, team=a%2Cb")
            .env("OTEL_EXPORTER_OTLP_HEADERS", "Authorization=Basic%20a+b==,X-Tenant=all")
            .env("OTEL_EXPORTER_OTLP_METRICS_HEADERS", "x-tenant=one")
            .env("OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE", "lowmemory")
            .start()) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> pushes.stream().anyMatch(push -> push.submitted() == 5));

      assertThat(child.succeeded().out()).isEqualToIgnoringNewLines("ready" + "ownLogManager=true");
      assertThat(warnings(child)).isEmpty();
    }
    Push last = pushes.get(pushes.size() - 1);
    assertThat(last.request()).isEqualTo("POST /v1/metrics");
    assertThat(Stream.of("Content-Type", "Authorization", "X-Tenant").map(last.headers()::getFirst))
        .containsExactly("application/x-protobuf", "Basic a+b==", "one");
    assertThat(attributes(last.body().getResource().getAttributesList()))
        .containsEntry("service.name", "shop")
        .containsEntry("team", "a,b");
    assertThat(last.submitted()).isEqualTo(7);
    HistogramDataPoint runs = last.metric("jompt.task.run").getHistogram().getDataPoints(0);
    assertThat(attributes(runs.getAttributesList())).containsEntry("name", "mail");
    assertThat(runs.getCount()).isEqualTo(7);
    assertThat(runs.getSum())
        .isBetween(7 * 0.019, (runs.getTimeUnixNano() - runs.getStartTimeUnixNano()) / 1e9);
    pushes.forEach(push -> assertFollowsTheSpecification(push, runs.getStartTimeUnixNano()));
  }

  @Test
  void withoutTheOptionNothingIsSentAndMicrometerIsNotLoaded() throws IOException {
    String url = "http://" + listen(HttpServer.create(ANY_PORT, 0));
    Child child =
        GUARDED
            .on(Jdk.newest())
            .quick()
            .flags("-verbose:class")
            .agent()
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", url)
            .env(INTERVAL, "10")
            .run()
            .succeeded();

    assertThat(pushes).isEmpty();
    assertThat(child.out()).contains("net.bytebuddy.").doesNotContain("io.micrometer.");
  }

  @Test
  void aRefusingReceiverCostsOneWarning() throws IOException {
    status = 503;
    try (Child child = pushingTo("http://" + listen(HttpServer.create(ANY_PORT, 0))).start()) {
      await().atMost(Duration.ofMinutes(1)).until(() -> pushes.size() >= 3);

      assertOneWarning(child, "status 503");
    }
  }

  @Test
  void aReceiverThatIsDownCostsOneWarning() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(ANY_PORT);
      try (Child child = pushingTo("http://127.0.0.1:" + notListening.getLocalPort()).start()) {
        assertOneWarning(child.awaitErr("cannot push"), "refused");
      }
    }
  }

  @Test
  void aReceiverThatNeverAnswersDoesNotHoldUpExit() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, ANY_PORT.getAddress());
        Child child =
            pushingTo("http://127.0.0.1:" + silent.getLocalPort())
                .env("OTEL_EXPORTER_OTLP_TIMEOUT", "600000")
                .start()) {
      assertOneWarning(child, "no answer within 5 s");
    }
  }

  @Test
  void aSlowReceiverCostsOneWarningAndIsTriedAgain() throws IOException {
    try (ServerSocket slow = new ServerSocket(0, 50, ANY_PORT.getAddress());
        Child child =
            pushingTo("http://127.0.0.1:" + slow.getLocalPort())
                .env("OTEL_EXPORTER_OTLP_TIMEOUT", "200")
                .start()) {
      slow.setSoTimeout(60_000);
      for (int push = 0; push < 2; push++) {
        try (Socket connection = slow.accept()) {
          // This returns once the agent has hung up.
          connection.getInputStream().readAllBytes();
        }
      }

      assertOneWarning(child, "no answer within 200 ms");
    }
  }

  @Test
  void httpsChecksTheReceiversCertificate() throws Exception {
    Path store = Project.newFolder("tls").resolve("receiver.p12");
    String password = "for-this-test";
    Command.jdkTool(
            Jdk.current(),
            "keytool",
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=receiver",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            store,
            "-storepass",
            password)
        .run()
        .succeeded();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(store.toFile(), password.toCharArray()), password.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create(ANY_PORT, 0);
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    String url = "https://" + listen(server);

    try (Child distrusting = pushingTo(url).start()) {
      assertOneWarning(distrusting.awaitErr("cannot push"), "PKIX");
      assertThat(pushes).isEmpty();
    }
    try (Child trusting =
        pushingTo(url)
            .flags(
                "-Djavax.net.ssl.trustStore=" + store,
                "-Djavax.net.ssl.trustStorePassword=" + password)
            .start()) {
      await().atMost(Duration.ofMinutes(1)).until(() -> !pushes.isEmpty());
      assertThat(trusting.succeeded().out()).contains("ownLogManager=true");
    }
  }

  private static Jvm pushingTo(String url) {
    return GUARDED.on(Jdk.newest()).quick().agent("otlp=" + url, "port=off").env(INTERVAL, "200");
  }

  private static void assertOneWarning(Child child, String reason) {
    assertThat(warnings(child.succeeded()))
        .singleElement()
        .asString()
        .contains("cannot push metrics", reason);
  }

  private static void assertFollowsTheSpecification(Push push, long start) {
    assertThat(push.metrics())
        .extracting(Metric::getName)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("jompt(\\.[a-z]+)+"));
    for (Metric metric : push.metrics()) {
      assertThat(metric.getDescription()).isNotEmpty();
      if (metric.hasSum()) {
        assertThat(metric.getSum().getIsMonotonic()).isTrue();
        assertThat(metric.getSum().getAggregationTemporality())
            .isEqualTo(AggregationTemporality.AGGREGATION_TEMPORALITY_CUMULATIVE);
        assertThat(metric.getSum().getDataPointsList())
            .allMatch(
                point -> point.getStartTimeUnixNano() == start && point.getTimeUnixNano() > start)
            .extracting(NumberDataPoint::getAttributesList)
            .doesNotHaveDuplicates();
      }
      for (HistogramDataPoint point : metric.getHistogram().getDataPointsList()) {
        assertThat(metric.getUnit()).isEqualTo("seconds");
        assertThat(point.getBucketCountsList()).hasSize(point.getExplicitBoundsCount() + 1);
        assertThat(point.getBucketCountsList().stream().mapToLong(Long::longValue).sum())
            .isEqualTo(point.getCount());
      }
    }
  }

  private static Map<String, String> attributes(List<KeyValue> pairs) {
    return pairs.stream()
        .collect(Collectors.toMap(KeyValue::getKey, pair -> pair.getValue().getStringValue()));
  }

  private String listen(HttpServer server) {
    receiver = server;
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            pushes.add(
                new Push(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    ExportMetricsServiceRequest.parseFrom(exchange.getRequestBody())
                        .getResourceMetrics(0)));
            exchange.sendResponseHeaders(status, -1);
          }
        });
    server.start();
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  private static List<String> warnings(Child child) {
    return child
        .err()
        .lines()
        .filter(line -> !line.matches("\\[jompt] (watching|short_of_cores).*"))
        .toList();
  }
}
