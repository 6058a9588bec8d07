package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Jcmd;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;

/** The pauses to read stacks, against a thread dump of the same JVM. It prints docs/limits.md's. */
@Tag("long")
@Isolated("it compares pauses")
class PausesIT {
  private static final Pattern PAUSE =
      Pattern.compile("Safepoint \"(?:ThreadDump|PrintThreads|FindDeadlocks)\".* Total: (\\d+) ns");

  @OnEachJdk
  void fiveThousandThreadsAreNotAllStoppedAndRead(Jdk jdk) {
    try (Child jvm =
        Program.named("scenarios/faults/InspectionPause")
            .on(jdk)
            .flags("-Xlog:safepoint:file=safepoints")
            .agent()
            .args(5_000)
            .start()) {
      jvm.awaitErr("stuck_holder");
      LongSummaryStatistics unasked = pausesAfter(0, jvm);
      Found.byDoctor(jvm);
      LongSummaryStatistics doctor = pausesAfter(unasked.getCount(), jvm);
      Jcmd.run(jdk, jvm, "Thread.print");
      long dump = pausesAfter(unasked.getCount() + doctor.getCount(), jvm).getSum();

      System.out.printf("%s, in ns: unasked %s, doctor %s, jcmd %d%n", jdk, unasked, doctor, dump);
      assertThat(dump).isPositive();
      assertThat(unasked.getMax()).isLessThan(dump / 10);
      assertThat(doctor.getSum()).isLessThan(dump);
    }
  }

  private static LongSummaryStatistics pausesAfter(long earlier, Child jvm) {
    return PAUSE
        .matcher(Project.read(jvm.file("safepoints")))
        .results()
        .skip(earlier)
        .mapToLong(pause -> Long.parseLong(pause.group(1)))
        .summaryStatistics();
  }
}
