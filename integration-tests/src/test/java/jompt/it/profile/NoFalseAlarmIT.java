package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("findings about speed are thresholds of time")
@Tag("foreign")
class NoFalseAlarmIT {
  @ParameterizedTest
  @CsvSource({
    "BeamPhaser, metrics, 50000",
    "ClojureFold, profile, 4",
    "H2Hikari, metrics, 1000",
    "JettyLoad, metrics, 1000",
    "PekkoRing, metrics, 100000",
    "WebGraphBfs, profile, 6"
  })
  void aWellTunedLibraryGetsNoFindingAboutSpeed(String workload, String mode, int size) {
    assertQuiet(workload, mode, size);
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(
      strings = {"BeamPhaser", "ClojureFold", "H2Hikari", "JettyLoad", "PekkoRing", "WebGraphBfs"})
  void norAtFullSizeInEitherMode(String workload) {
    assertQuiet(workload, "metrics");
    assertQuiet(workload, "profile");
  }

  /**
   * Some of these do start serially, or have more threads than two cores, so those findings may be
   * true.
   */
  private static void assertQuiet(String workload, String mode, Object... size) {
    Child child =
        Program.named("workloads/" + workload)
            .on(Jdk.newest())
            .agent("mode=" + mode, JsonReport.OPTION, "report=report.txt", "report=report.html")
            .args(size)
            .timeout(Duration.ofMinutes(5))
            .run()
            .succeeded();
    assertThat(JsonReport.of(child).findingKinds())
        .as("in %s", child.file("report.txt"))
        .doesNotContain(
            "hot_lock",
            "barrier_imbalance",
            "low_parallelism",
            "tiny_tasks",
            "one_at_a_time",
            "blocking_tasks",
            "gc_bound",
            "spin_wait");
  }
}
