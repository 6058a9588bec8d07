package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jcmd;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The doctor and the command line on real libraries. */
class RealLibrariesIT {
  @Test
  void attachesUnderLoadLoseNoRequestAndLeaveNothingBehind() {
    cycle(Jdk.newest(), 7);
  }

  @Tag("long")
  @OnEachJdk
  void twentyOfThemOnEachJdk(Jdk jdk) {
    cycle(jdk, 20);
  }

  private static void cycle(Jdk jdk, int rounds) {
    try (Child jvm =
        Program.named("doctor/JettyForAttach")
            .on(jdk)
            .quick()
            .args(3)
            .timeout(Duration.ofMinutes(6))
            .start()) {
      jvm.awaitOut("serving");
      for (int round = 0; round < rounds; round++) {
        Cli.run("attach", jvm.pid(), "port=0", round % 10 == 5 ? "mode=profile" : "mode=metrics")
            .succeeded();
        assertThat(Http.get(jvm.url("/metrics"))).contains("jompt_threads");
        Cli.run("detach", jvm.pid()).succeeded();
      }

      assertThat(Jcmd.run(jdk, jvm, "Thread.print")).doesNotContain("\"jompt-");
      String heap = Jcmd.run(jdk, jvm, "GC.class_histogram");
      assertThat(instancesOf("jompt.internal.launcher.PrivateLoader", heap)).isEqualTo(1);
      assertThat(instancesOf("jompt.internal.model.threads.Model", heap)).isLessThanOrEqualTo(2);
      assertThat(instancesOf("jompt.internal.tools.doctor.Doctor", heap)).isLessThanOrEqualTo(2);
      assertThat(jvm.pressEnter().succeeded().out())
          .containsPattern("ended=true lost=0 answered=\\d{4,}");
    }
  }

  private static long instancesOf(String className, String histogram) {
    return Pattern.compile("(\\d+) +\\d+ +" + Pattern.quote(className) + "\\s")
        .matcher(histogram)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .sum();
  }

  @Test
  void anIdleServerHasNoFindings() {
    try (Child jvm =
        Program.named("doctor/JettyForAttach")
            .on(Jdk.current())
            .quick()
            .agent("stall=200ms")
            .args(0)
            .start()) {
      assertThat(Found.byDoctor(jvm.awaitOut("serving"))).isEmpty();
      assertThat(Found.servedBy(jvm)).isEmpty();
    }
  }

  @Tag("long")
  @OnEachJdk
  void noWorkloadGetsAProof(Jdk jdk) {
    for (String name :
        List.of("BeamPhaser", "ClojureFold", "H2Hikari", "JettyLoad", "PekkoRing", "WebGraphBfs")) {
      Child jvm =
          Program.named("workloads/" + name)
              .on(jdk)
              .agent("stall=1s", "report=report.json")
              .timeout(Duration.ofMinutes(5))
              .run();

      assertThat(Found.in(Project.read(jvm.succeeded().file("report.json"))))
          .as(name)
          .noneMatch(Found::proven);
    }
  }
}
