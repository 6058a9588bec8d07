package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

/** Reports get written however the application ends. */
class ReportFilesIT {
  @Test
  void whenMainReturns() {
    assertAllWritten(reporting().run().succeeded());
  }

  @Test
  void onSystemExit() {
    Child child = reporting().args(7).run();

    assertThat(child.exitCode()).isEqualTo(7);
    assertAllWritten(child);
  }

  @Test
  void onSigterm() {
    try (Child child = reporting().start()) {
      child.awaitOut("ready");
      assertHasTheBarrier(JsonReport.parse(Http.get(child.url("/report.json"))));

      assertThat(child.terminate().exitCode()).isEqualTo(143);
      assertAllWritten(child);
    }
  }

  @Test
  void anUnwritablePathIsReportedAtStartAndTheApplicationRuns() {
    try (Child child =
        comesLate().agent("report=missing/r.html", "trace=missing/t.pftrace").start()) {
      child.awaitErr("missing/r.html: its directory does not exist");
      child.awaitErr("cannot write the trace missing/t.pftrace");

      child.awaitOut("ready").succeeded();
    }
  }

  @Test
  void nothingThatRendersIsLoadedUnlessAReportIsAskedFor() {
    Child child = comesLate().flags("-Xlog:class+load").agent().run().succeeded();

    assertThat(child.out())
        .contains("jompt.internal.tools.profile.Profiler")
        .doesNotContain(
            "jackson", "report.HtmlReport", "report.JsonReport", "workspan.WorkSpanTool");
  }

  private static Jvm comesLate() {
    return Program.named("profile/ComesLate").on(Jdk.current()).quick();
  }

  private static Jvm reporting() {
    return comesLate().agent(JsonReport.OPTION, "report=report.txt", "report=report.html");
  }

  private static void assertAllWritten(Child child) {
    assertThat(child.file(".")).isDirectoryNotContaining("glob:**.tmp");
    assertHasTheBarrier(JsonReport.of(child));
    assertThat(child.file("report.txt")).content().contains("waiting for \"late\"");
    assertThat(child.file("report.html"))
        .content()
        .contains("\"thread\":\"late\"")
        .endsWith("</html>\n");
  }

  private static void assertHasTheBarrier(JsonReport report) {
    assertThat(report.root().at("/barriers/0/stragglers/0/thread").asText()).isEqualTo("late");
  }
}
