package jompt.it.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Metrics;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The real libraries, in the oldest and the newest version of each. */
class LibrariesIT {
  private static final List<String> BOUNDED = List.of("tomcat", "jetty", "jboss");
  private static final List<String> POOLS =
      List.of(
          "tomcat",
          "jetty",
          "jboss",
          "netty",
          "shaded",
          "executors",
          "Dispatchers.IO",
          "DefaultDispatcher-worker");

  /** How many resources of each kind the program has. */
  private static final Map<String, Integer> RESOURCES =
      Map.of("hikari", 1, "commons_pool", 3, "httpclient4", 2, "httpclient5", 2);

  /** How the agent comes in. */
  enum Start {
    WITH_THE_JVM,
    BY_ATTACH,
    IN_PROFILE_MODE
  }

  /** One case on each JDK. */
  static Stream<Arguments> usualCases() {
    List<Jdk> jdks = Jdk.all();
    Jdk first = jdks.get(0);
    Jdk last = jdks.get(jdks.size() - 1);
    return Stream.of(
        Arguments.of(Versions.OLDEST, first, Start.WITH_THE_JVM),
        Arguments.of(Versions.NEWEST, last, Start.WITH_THE_JVM),
        Arguments.of(Versions.NEWEST, jdks.get(jdks.size() / 2), Start.BY_ATTACH));
  }

  @ParameterizedTest
  @MethodSource("usualCases")
  void countsThePoolsTasksExactly(Versions versions, Jdk jdk, Start start) {
    Jvm jvm =
        versions.program("LibraryPools").on(jdk).args("io.netty", "io.grpc.netty.shaded.io.netty");
    try (Child child = launch(jvm, start)) {
      int warmUp = start == Start.BY_ATTACH ? 0 : 2;
      child
          .pressEnter()
          .awaitOut("worked")
          .awaitMetrics(
              metrics -> {
                for (String pool : POOLS) {
                  int unseen = unseenRuns(pool, start);
                  assertThat(counts(metrics, pool))
                      .as(pool)
                      .containsExactly(warmUp + 103, warmUp + 100 - unseen, 3, 0);
                  assertThat(metrics.value("jompt_task_run_seconds_count", "name=" + pool))
                      .as(pool)
                      .isEqualTo(warmUp + 103 - unseen);
                }
              });

      child
          .pressEnter()
          .awaitOut("saturated")
          .awaitMetrics(
              metrics -> {
                for (String pool : POOLS) {
                  assertThat(metrics.value("jompt_pool_queued_tasks", "name=" + pool))
                      .as(pool)
                      .isEqualTo(5);
                  assertThat(metrics.value("jompt_pool_max_size", "name=" + pool))
                      .as(pool)
                      .isEqualTo(2);
                  assertThat(metrics.value("jompt_pool_size", "name=" + pool))
                      .as(pool)
                      .isGreaterThanOrEqualTo(2);
                  assertThat(metrics.sum("jompt_threads", "name=" + pool, "state=wait_latch"))
                      .as(pool)
                      .isEqualTo(2);
                  assertThat(metrics.sum("jompt_pool_queue_capacity", "name=" + pool))
                      .as(pool)
                      .isEqualTo(BOUNDED.contains(pool) ? 5 : 0);
                }
              });

      child
          .pressEnter()
          .awaitOut("released")
          .awaitMetrics(
              metrics -> {
                for (String pool : POOLS) {
                  int rejected = BOUNDED.contains(pool) ? 1 : 0;
                  assertThat(counts(metrics, pool))
                      .as(pool)
                      .containsExactly(
                          warmUp + 110 + rejected,
                          warmUp + 107 - unseenRuns(pool, start),
                          3,
                          rejected);
                  assertThat(metrics.value("jompt_pool_queued_tasks", "name=" + pool))
                      .as(pool)
                      .isZero();
                  assertThat(metrics.sum("jompt_threads", "name=" + pool, "state=idle"))
                      .as(pool)
                      .isEqualTo(metrics.sum("jompt_threads", "name=" + pool));
                }
              });
      if (start != Start.BY_ATTACH) {
        assertThat(
                child
                    .scrape()
                    .value("jompt_pool_size", "name=tomcat", "pool~LibraryPools.makePools("))
            .isEqualTo(2);
      }
      assertRulesFit(child, "tomcat", "jetty", "netty", "jboss_threads", "kotlin");
      child.succeeded();
    }
  }

  @ParameterizedTest
  @MethodSource("usualCases")
  void blamesTheLineThatKeepsTheUnits(Versions versions, Jdk jdk, Start start) {
    try (Child child = launch(versions.program("LibraryResources").on(jdk), start)) {
      child
          .pressEnter()
          .awaitOut("exhausted")
          .awaitMetrics(
              metrics ->
                  RESOURCES.forEach(
                      (kind, count) -> {
                        assertThat(metrics.sum("jompt_resource_capacity", "kind=" + kind))
                            .as(kind)
                            .isEqualTo(2 * count);
                        assertThat(metrics.sum("jompt_resource_in_use", "kind=" + kind))
                            .as(kind)
                            .isEqualTo(2 * count);
                        assertThat(metrics.sum("jompt_resource_waiters", "kind=" + kind))
                            .as(kind)
                            .isEqualTo(3 * count);
                      }));

      child
          .pressEnter()
          .awaitOut("released")
          .awaitMetrics(
              metrics ->
                  RESOURCES.forEach(
                      (kind, count) -> {
                        assertThat(metrics.sum("jompt_resource_in_use", "kind=" + kind))
                            .as(kind)
                            .isZero();
                        assertThat(metrics.sum("jompt_resource_waiters", "kind=" + kind))
                            .as(kind)
                            .isZero();
                        assertThat(metrics.sum("jompt_resource_wait_seconds_count", "kind=" + kind))
                            .as(kind)
                            .isGreaterThanOrEqualTo(3 * count);
                        for (Metrics.Sample resource :
                            metrics.series("jompt_resource_capacity", "kind=" + kind)) {
                          assertThat(
                                  metrics.sum(
                                      "jompt_resource_blame_seconds_total",
                                      "resource=" + resource.labels().get("resource"),
                                      "site~LibraryResources."))
                              .as("%s", resource)
                              .isPositive();
                        }
                      }));
      Metrics metrics = child.scrape();
      assertThat(
              metrics.sum(
                  "jompt_resource_blame_seconds_total",
                  "resource=orders",
                  "site~LibraryResources.connect("))
          .isPositive();
      assertThat(metrics.series("jompt_resource_capacity", "kind=httpclient4")).hasSize(2);
      assertThat(metrics.text()).doesNotContain("127.0.0.1");
      if (start != Start.BY_ATTACH) {
        assertThat(metrics.series("jompt_tasks_submitted_total", "name~orders"))
            .as("HikariCP's own pools")
            .isEmpty();
      }
      assertRulesFit(child, RESOURCES.keySet().toArray(String[]::new));
      child.succeeded();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OLDEST", "NEWEST"})
  void namesSpringsTasksAfterTheirMethods(Versions versions) throws IOException {
    try (Child child = versions.program("SpringTasks").on(Jdk.current()).quick().agent().start()) {
      child
          .awaitOut("done")
          .awaitMetrics(
              metrics -> assertThat(counts(metrics, "mail")).containsExactly(330, 300, 30, 0));
      List<String> sites =
          new ObjectMapper()
              .readTree(Http.get(child.url("/report.json")))
              .get("tasks")
              .findValuesAsText("site");
      for (String method :
          List.of("Mailer.sendMail", "Mailer.bounce", "Mailer.refuse", "Sweeper.sweep")) {
        assertThat(sites).anyMatch(site -> site.startsWith("SpringTasks$" + method));
      }
      assertRulesFit(child, "spring");
    }
  }

  @Test
  void followsTheLessUsualWaysOfATask() {
    try (Child child =
        Versions.NEWEST
            .program("LibraryDetours")
            .on(Jdk.current())
            .quick()
            .agent("events=events.jsonl")
            .start()) {
      child
          .awaitOut("done")
          .awaitMetrics(
              metrics -> {
                assertThat(counts(metrics, "reserve")).containsExactly(10, 10, 0, 0);
                assertThat(metrics.sum("jompt_threads", "name=reserve", "state=idle"))
                    .isEqualTo(metrics.value("jompt_pool_size", "name=reserve"));
                assertThat(counts(metrics, "timers"))
                    .as("one that sets 5, of which 1 is cancelled")
                    .containsExactly(5, 5, 0, 0);
                for (String pool : List.of("tomcat", "jboss")) {
                  assertThat(counts(metrics, pool)).as(pool).containsExactly(4, 1, 0, 0);
                  assertThat(
                          metrics.value(
                              "jompt_tasks_finished_total", "name=" + pool, "outcome=cancelled"))
                      .as(pool)
                      .isEqualTo(3);
                }
              });
      String events = Project.read(child.succeeded().file("events.jsonl"));
      assertThat(events.lines().filter(line -> line.contains("\"task_create\"")))
          .hasSize(10 + 5 + 4 + 4);
    }
  }

  @Test
  void watchesTwoVersionsAtOnceWithoutLoadingOrKeepingTheirClasses() {
    Program program = Program.named("libraries/TwoCopies");
    Object[] jars = {Versions.OLDEST.jar("commons-pool2"), Versions.NEWEST.jar("commons-pool2")};
    try (Child watched = program.on(Jdk.current()).quick().agent().args(jars).start();
        Child alone = program.on(Jdk.current()).quick().args(jars).start()) {
      watched
          .awaitOut("loaded")
          .awaitMetrics(
              metrics -> {
                assertThat(metrics.sum("jompt_resource_in_use", "kind=commons_pool")).isEqualTo(3);
                assertThat(metrics.sum("jompt_resource_capacity", "kind=commons_pool"))
                    .isEqualTo(16);
              });
      assertThat(watched.succeeded().out())
          .contains("collected")
          .isEqualTo(alone.succeeded().out());
    }
  }

  @SuppressWarnings("EnumOrdinal") // The ways to start take turns.
  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void fitsTheVersionsInBetweenHoweverItStarts(Versions versions) throws IOException {
    Start start = Start.values()[versions.ordinal() % Start.values().length];
    countsThePoolsTasksExactly(versions, Jdk.current(), start);
    blamesTheLineThatKeepsTheUnits(versions, Jdk.current(), start);
    namesSpringsTasksAfterTheirMethods(versions);
  }

  /**
   * A {@code DefaultEventExecutor} that waits at the attach runs its next task in old code alone,
   * as the docs say.
   */
  private static int unseenRuns(String pool, Start start) {
    return start == Start.BY_ATTACH && pool.equals("executors") ? 2 : 0;
  }

  private static Child launch(Jvm jvm, Start start) {
    if (start != Start.BY_ATTACH) {
      return jvm.quick()
          .agent(start == Start.IN_PROFILE_MODE ? "mode=profile" : "mode=metrics")
          .start()
          .awaitOut("ready");
    }
    Child child = jvm.quick().start().awaitOut("ready");
    Command.jdkTool(
            Jdk.current(), "jcmd", child.pid(), "JVMTI.agent_load", Project.JAR, "\"port=0\"")
        .run()
        .succeeded();
    return child;
  }

  /** Returns how many tasks were submitted, and how many completed, failed and were rejected. */
  private static List<Integer> counts(Metrics metrics, String pool) {
    List<Integer> counts =
        new ArrayList<>(List.of((int) metrics.sum("jompt_tasks_submitted_total", "name=" + pool)));
    for (String outcome : List.of("completed", "failed", "rejected")) {
      counts.add(
          (int) metrics.sum("jompt_tasks_finished_total", "name=" + pool, "outcome=" + outcome));
    }
    return counts;
  }

  private static void assertRulesFit(Child child, String... rules) {
    Metrics metrics = child.scrape();
    for (String rule : rules) {
      assertThat(metrics.value("jompt_rule_active", "rule=" + rule))
          .as("%s in %s", rule, child.agentLines())
          .isOne();
    }
    assertThat(metrics.sum("jompt_dropped_total", "what=hooks")).isZero();
    assertThat(child.agentLines()).noneMatch(line -> line.contains("switched off"));
  }
}
