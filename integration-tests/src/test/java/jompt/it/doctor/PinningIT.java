package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("pinning is found by its length")
class PinningIT {
  @OnEachJdkWithVirtualThreads
  void findsWhereVirtualThreadsPin(Jdk jdk) {
    Child jvm =
        Program.named("doctor/Pinned").on(jdk).agent("report=report.json").run().succeeded();

    assertThat(Found.in(Project.read(jvm.file("report.json"))))
        .allMatch(found -> found.kind().equals("pinned_virtual_thread"))
        .extracting(found -> found.sites().get(0).replaceAll("\\(.*", ""))
        .containsExactlyInAnyOrderElementsOf(
            jdk.version() >= 24 ? List.of("Pinned.load") : List.of("Pinned.load", "Pinned.save"));
  }
}
