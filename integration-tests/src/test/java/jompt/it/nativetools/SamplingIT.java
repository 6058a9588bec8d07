package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A tool that makes its inquiries in a signal handler. */
@Isolated("it compares numbers of samples")
class SamplingIT {
  private static Jvm sampled(String program, Jdk jdk) {
    return Program.named(program).on(jdk).agent("tool=" + C.tool("sampling_tool"));
  }

  private static Map<String, String> soundSamples(Child child) {
    Map<String, String> values = C.printedValues(child);
    assertThat(values).containsEntry("faults", "0");
    for (String count : List.of("working", "waiting", "in_tasks")) {
      assertThat(Long.parseLong(values.get(count))).as(count).isPositive();
    }
    assertThat(C.withoutTheJdksOwnWarning(child.out()) + child.err())
        .doesNotContain("WARNING in native method", "Warning: SIG", "WARNING: JNI");
    return values;
  }

  @OnEachJdk
  void seesTasksAndWaits(Jdk jdk) {
    Child child = sampled("native/ManyTasks", jdk).flags("-Xcheck:jni").args(20).run().succeeded();

    assertThat(soundSamples(child)).containsEntry("tasks", Integer.toString(20 * (8191 + 2000)));
  }

  @Test
  void seesAThreadBlockedAtAMonitorAndNotItsHolder() {
    Jvm jvm = sampled("native/Monitor", Jdk.current());
    Map<String, String> values = C.printedValues(jvm.run().succeeded());

    // The holder works for as long as the other waits, and then both work for as long again.
    assertThat(values).containsEntry("faults", "0");
    assertThat(Long.parseLong(values.get("at_monitors")))
        .isPositive()
        .isLessThan(Long.parseLong(values.get("working")));
  }

  @Test
  @Tag("long")
  void survivesAMinuteOfPekko() {
    Jvm pekko =
        sampled("workloads/PekkoRing", Jdk.newest()).flags("-Xcheck:jni").args(Integer.MAX_VALUE);
    try (Child child = pekko.timeout(Duration.ofMinutes(3)).start()) {
      await().during(Duration.ofMinutes(1)).atMost(Duration.ofSeconds(70)).until(child::isAlive);

      assertThat(child.terminate().exitCode()).as("ended by SIGTERM").isEqualTo(128 + 15);
      System.out.println(soundSamples(child));
    }
  }

  @Test
  @Tag("long")
  void nativeMemoryStaysFlatOverTenMillionTasks() {
    // With the heap touched in advance, what grows is native. C2's arenas would blur that.
    Child child =
        sampled("native/ManyTasks", Jdk.current())
            .flags("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1")
            .args(1100)
            .timeout(Duration.ofMinutes(5))
            .run()
            .succeeded();
    List<Long> kilobytes =
        child
            .out()
            .lines()
            .filter(line -> line.startsWith("resident_kb="))
            .map(line -> Long.valueOf(line.replaceAll("\\D", "")))
            .toList();

    System.out.println("resident kB after each tenth: " + kilobytes);
    assertThat(Long.parseLong(soundSamples(child).get("tasks"))).isGreaterThan(11_000_000);
    assertThat(kilobytes.get(9) - kilobytes.get(0)).isLessThan(4096);
  }
}
