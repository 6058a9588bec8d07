package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Hangs of real services, each with the answer that its first comment states. */
@Isolated("many JVMs that start at once would starve another test")
class IncidentsIT {
  /** A program, its kind of hang, and what the message must name. */
  private record Incident(String program, String kind, List<String> words) {
    Incident(String program, String kind, String... words) {
      this(program, kind, List.of(words));
    }

    void check(List<Found> findings) {
      assertThat(findings)
          .as(program)
          .anySatisfy(
              found -> {
                assertThat(found.kind()).isEqualTo(kind);
                words.forEach(word -> assertThat(found.message()).contains(word));
              });
    }
  }

  private static final List<Incident> INCIDENTS =
      List.of(
          new Incident(
              "incidents/CompensationLimit",
              "pool_at_limit",
              "mergeSegments",
              "maximumPoolSize is 4"),
          new Incident(
              "incidents/ConsumerDied",
              "orphaned_wait",
              "NumberFormatException",
              "drainRecords",
              "publishRecords"),
          new Incident("incidents/FutureNeverCompleted", "orphaned_wait", "sold out", "onReply"),
          new Incident(
              "incidents/HookWaitsForExiter", "exit_blocked", "stopService", "importInvoices"),
          new Incident("incidents/JoinOnEventLoop", "event_loop_blocked", "onResponse"),
          new Incident(
              "incidents/NestedCheckout",
              "resource_exhausted",
              "placeOrder",
              "writeAudit",
              "asked for another"),
          new Incident("incidents/PoolKeepsJvmAlive", "exit_blocked", "startCollector"),
          new Incident("incidents/ReadUnderLock", "stuck_holder", "runRemote", "127.0.0.1:"),
          new Incident(
              "incidents/ResponseNotClosed", "resource_exhausted", "checkStatus", "fetchCatalog"),
          new Incident("incidents/RunBlockingOnDefault", "pool_starvation", "loadProfile"),
          new Incident(
              "incidents/TomcatCallsItself",
              "pool_starvation",
              "renderDashboard",
              "maxThreads is 4"));

  private static final List<Incident> REPORTED =
      List.of(
          new Incident(
              "reported/AppenderLogsToItself", "orphaned_wait", "ship", "now waits to add to it"),
          new Incident("reported/AppenderWorkerDied", "orphaned_wait", "OutOfMemoryError", "ship"),
          new Incident("reported/BlockOnOwnScheduler", "pool_starvation", "enrich"),
          new Incident("reported/CacheLoadersCross", "orphaned_wait", "resolve"),
          new Incident("reported/ChildOutputUnread", "orphaned_wait", "runTool"),
          new Incident("reported/ConsoleNobodyReads", "stuck_holder", "audit"),
          new Incident("reported/CorruptedMapSpins", "spinning_thread", "serializerFor"),
          new Incident("reported/DiscardedTask", "orphaned_wait", "discarded", "collectPrices"),
          new Incident("reported/PermitLostOnError", "resource_exhausted", "lookUp"),
          new Incident("reported/TimerKeepsJvmAlive", "exit_blocked", "refresher"));

  @Test
  void theAgentNamesEachAndTheMethodAtFault() {
    checkWithAgent(INCIDENTS, Jdk.newest());
  }

  @Test
  void doctorNamesEachKindWithoutTheAgent() {
    checkWithoutAgent(Jdk.current());
  }

  @Tag("long")
  @OnEachJdk
  void theSameOnEachJdk(Jdk jdk) {
    checkWithAgent(INCIDENTS, jdk);
    checkWithoutAgent(jdk);
  }

  @Tag("long")
  @OnEachJdk
  void theAgentNamesPubliclyReportedHangs(Jdk jdk) {
    checkWithAgent(REPORTED, jdk);
  }

  private static void checkWithAgent(List<Incident> incidents, Jdk jdk) {
    try (Crowd hung =
        new Crowd(programsOf(incidents), name -> start(name, jdk).agent("stall=1s"))) {
      for (Incident incident : incidents) {
        // The log is read, not the port, which would load a report's classes into each.
        Child jvm = hung.get(incident.program).awaitOut("stuck");
        Cli.soon()
            .untilAsserted(
                () ->
                    assertThat(jvm.agentLines())
                        .as(incident.program)
                        .anySatisfy(
                            line ->
                                assertThat(line)
                                    .startsWith("[jompt] " + incident.kind)
                                    .contains(incident.words)));
      }
    }
  }

  /**
   * Only the agent sees which socket a thread reads, so the server that calls itself is left out.
   */
  private static void checkWithoutAgent(Jdk jdk) {
    List<Incident> incidents =
        INCIDENTS.stream()
            .filter(each -> !each.program.endsWith("TomcatCallsItself"))
            .map(each -> new Incident(each.program, each.kind))
            .toList();
    try (Crowd hung = new Crowd(programsOf(incidents), name -> start(name, jdk))) {
      Crowd.runAll(
          incidents.stream()
              .<Runnable>map(
                  incident ->
                      () -> {
                        Child jvm = hung.get(incident.program).awaitOut("stuck");
                        Cli.soon().untilAsserted(() -> incident.check(Found.byDoctor(jvm)));
                      })
              .toList());
    }
  }

  private static Jvm start(String name, Jdk jdk) {
    return Program.named("scenarios/" + name).on(jdk).timeout(Duration.ofMinutes(4));
  }

  private static List<String> programsOf(List<Incident> incidents) {
    return incidents.stream().map(Incident::program).toList();
  }
}
