package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
@Isolated("findings about speed are thresholds of time")
class NoFalseAlarmIT {
  @ParameterizedTest
  @ValueSource(
      strings = {"BeamPhaser", "ClojureFold", "H2Hikari", "JettyLoad", "PekkoRing", "WebGraphBfs"})
  void aWellTunedLibraryGetsNoFindingAboutSpeed(String workload) {
    for (String mode : new String[] {"metrics", "profile"}) {
      Child child =
          Program.named("workloads/" + workload)
              .on(Jdk.newest())
              .agent("mode=" + mode, JsonReport.OPTION, "report=report.txt", "report=report.html")
              .timeout(Duration.ofMinutes(5))
              .run()
              .succeeded();

      assertThat(JsonReport.of(child).findingKinds())
          .as("in %s", child.file("report.txt"))
          .doesNotContain("hot_lock", "barrier_imbalance", "low_parallelism", "tiny_tasks");
    }
  }
}
