package jompt.it.harm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Maven;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** jompt beside other agents, and in unusual homes. */
class NeighboursIT {
  private static final Program FOUR = Program.named("scenarios/measured/FourConstructs");
  private static final Program GUARDED = Program.named("harm/Guarded");
  private static final String AGENT = "-javaagent:" + Project.JAR + "=port=0";
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Tag("foreign")
  void besideOpenTelemetry(boolean jomptFirst) {
    String other = agentOf("io.opentelemetry.javaagent:opentelemetry-javaagent:2.28.1");
    countsRight(
        FOUR.on(Jdk.newest())
            .quick()
            .flags(jomptFirst ? AGENT : other, jomptFirst ? other : AGENT)
            .env("OTEL_TRACES_EXPORTER", "none")
            .env("OTEL_METRICS_EXPORTER", "none")
            .env("OTEL_LOGS_EXPORTER", "none")
            .args(100)
            .start());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Tag("foreign")
  void besideJacoco(boolean jomptFirst) {
    String other = agentOf("org.jacoco:org.jacoco.agent:0.8.14:runtime");
    String jompt = AGENT + ",mode=profile";
    Jvm jvm =
        FOUR.on(Jdk.current())
            .quick()
            .flags(jomptFirst ? jompt : other, jomptFirst ? other : jompt);

    Child child = countsRight(jvm.args(100).start());

    assertThat(Project.read(child.file("jacoco.exec")).contains("FourConstructs$Leaves")).isTrue();
  }

  @Test
  void besideFlightRecorder() {
    Jdk jdk = Jdk.newest();
    String record = "-XX:StartFlightRecording=settings=profile,filename=run.jfr";

    Child child = countsRight(FOUR.on(jdk).quick().flags(record).agent().args(100).start());

    Child parks =
        Command.jdkTool(jdk, "jfr", "print", "--events", "ThreadPark", child.file("run.jfr")).run();
    assertThat(parks.out()).contains("ReentrantLock");
  }

  @Test
  @Tag("foreign")
  void besideMockitosInlineMocks() {
    try (Child child = Program.named("harm/Mocks").on(Jdk.current()).quick().agent().start()) {
      Metrics metrics = child.awaitOut("mock says").scrape();

      assertThat(child.succeeded().out()).isEqualTo("mock says 42\n");
      assertThat(metrics.value("jompt_barrier_phases_total")).isEqualTo(3);
      assertThat(child.agentLines()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"metrics", "profile"})
  void underASecurityManagerThatTheApplicationInstalls(String mode) {
    worksGuarded(GUARDED.on(Jdk.of(17)).quick().agent("mode=" + mode, "report=r.html"));
  }

  @Test
  void underASecurityManagerFromTheStartWithAGrant() {
    Path policy =
        Project.write(
            folder.resolve("policy"),
            "grant codeBase \"file:%s\" { permission java.security.AllPermission; };"
                .formatted(Project.JAR));

    worksGuarded(
        GUARDED
            .on(Jdk.of(17))
            .quick()
            .flags("-Djava.security.manager", "-Djava.security.policy=" + policy)
            .agent("report=r.html"));
  }

  @Test
  void withoutAGrantItSaysWhichOneItNeeds() {
    Child child = GUARDED.on(Jdk.of(17)).quick().flags("-Djava.security.manager").agent().run();

    assertThat(child.succeeded().out()).isEqualTo("done\n");
    assertThat(child.agentLines()).singleElement().asString().contains("grant codeBase");
  }

  @Test
  @Tag("foreign")
  void inAModularApplicationInAMinimalImage() {
    Jdk jdk = Jdk.current();
    Path source = Project.PROGRAMS.resolve("scenarios/measured/FourConstructs.java");
    Project.write(folder.resolve("FourConstructs.java"), "package app; " + Project.read(source));
    Project.write(folder.resolve("module-info.java"), "module app {}");
    Command.jdkTool(jdk, "javac", "-d", "app", "module-info.java", "FourConstructs.java")
        .in(folder)
        .run()
        .succeeded();
    Command.jdkTool(
            jdk, "jlink", "-p", "app", "--add-modules=app,java.instrument", "--output=image")
        .in(folder)
        .run()
        .succeeded();
    Path java = folder.resolve("image/bin/java");

    Child child =
        countsRight(
            Command.of(java, AGENT + ",mode=profile,report=r.html", "-m", "app/app.FourConstructs")
                .args(100)
                .start());

    assertThat(child.file("r.html")).isNotEmptyFile();
  }

  @Test
  @Tag("foreign")
  void onMavenItself() throws IOException {
    Path report = folder.resolve("maven.json");

    Child maven =
        Maven.command("--offline", "-Dquick", "--threads=2", "validate")
            .in(Project.ROOT)
            .env("JAVA_TOOL_OPTIONS", AGENT + ",report=" + report)
            .run();

    assertThat(maven.succeeded().out()).contains("BUILD SUCCESS");
    assertThat(maven.agentLines()).hasSize(1);
    assertThat(new ObjectMapper().readTree(report.toFile()).get("tasks").toString())
        .contains("MultiThreadedBuilder");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("foreign")
  void inSpringBootWithItsOwnMicrometer(boolean virtual) {
    Program shop =
        Program.named(
            "harm/SpringShop", Project.jarOf("micrometer-binder"), Project.jarOf("ompt-bridge"));
    try (Child child =
        shop.on(Jdk.of(virtual ? 21 : 17))
            .quick()
            .agent()
            .args("--server.address=127.0.0.1", "--server.port=0")
            .args("--spring.threads.virtual.enabled=" + virtual)
            .args("--management.endpoints.web.exposure.include=prometheus")
            .start()) {
      URI site = URI.create("http://127.0.0.1:" + child.awaitOut(" up\n").printed("port"));
      for (int i = 0; i < 7; i++) {
        assertThat(Http.get(site.resolve("/order")).startsWith("Virtual")).isEqualTo(virtual);
      }

      assertThat(child.scrape().value("jompt_barrier_phases_total")).isEqualTo(7);
      assertThat(child.scrape().text()).doesNotContain("http_server_requests");
      await()
          .untilAsserted(
              () -> {
                Metrics own = Metrics.scrape(site.resolve("/actuator/prometheus"));
                assertThat(own.value("http_server_requests_seconds_count", "uri=/order"))
                    .isEqualTo(7);
                assertThat(own.value("jompt_barrier_phases_total")).isEqualTo(7);
                assertThat(own.value("jompt_barrier_wait_seconds_count")).isEqualTo(7);
                assertThat(own.sum("jompt_state_seconds_total")).isPositive();
              });
      assertThat(child.succeeded().agentLines()).hasSize(1);
    }
  }

  @Test
  void theApplicationsPrometheusPropertiesFileIsNotOurs() {
    String malformed = "io.prometheus.exemplars.min_retention_period_seconds=soon";
    Project.write(folder.resolve("prometheus.properties"), malformed);
    Program withSettings = new Program(FOUR.mainClass(), List.of(FOUR.classPath().get(0), folder));

    countsRight(withSettings.on(Jdk.current()).quick().agent().args(100).start());
  }

  @OnEachJdk
  void serializedFormsDoNotChange(Jdk jdk) {
    Program shapes = Program.named("harm/Shapes");

    assertThat(shapes.on(jdk).quick().agent("mode=profile").run().succeeded().out())
        .isEqualTo(shapes.on(jdk).quick().run().succeeded().out());
  }

  private static String agentOf(String coordinates) {
    return "-javaagent:" + Maven.resolve(coordinates).get(0);
  }

  private static void worksGuarded(Jvm jvm) {
    try (Child child = jvm.start()) {
      Metrics metrics = child.awaitOut("done").scrape();

      assertThat(metrics.value("jompt_barrier_phases_total", "barrier~Guarded")).isOne();
      assertThat(metrics.value("jompt_lock_blame_seconds_total", "site~Guarded.main")).isPositive();
      assertThat(child.succeeded().agentLines()).hasSize(1);
      assertThat(child.file("r.html")).isNotEmptyFile();
    }
  }

  /** Checks a run of {@code FourConstructs}, and ends it. */
  private static Child countsRight(Child started) {
    try (Child child = started) {
      child
          .awaitOut("done 256")
          .awaitMetrics(
              metrics -> {
                assertThat(metrics.sum("jompt_tasks_finished_total", "pool~FourConstructs"))
                    .isEqualTo(256);
                assertThat(metrics.sum("jompt_barrier_phases_total")).isEqualTo(20 + 30);
                assertThat(metrics.sum("jompt_lock_wait_seconds_count", "lock~FourConstructs"))
                    .isOne();
              });
      assertThat(child.terminate().agentLines()).hasSize(1);
      return child;
    }
  }
}
