package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random programs whose outcome is known by construction. For thousands of them, run this test with
 * {@code -Doutcomes.rounds=100}; {@code -Doutcomes.seed} sets the first seed.
 */
class KnownOutcomesIT {
  private static final int ENDING = 14;
  private static final int HANGING = 22;
  private static final Program PROGRAMS = Program.named("doctor/KnownOutcomes");

  static LongStream seeds() {
    long first = Long.getLong("outcomes.seed", 1);
    return LongStream.range(first, first + Long.getLong("outcomes.rounds", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void oneThatEndsHasNoProofAndBalancedCounts(long seed) {
    Child jvm = start(seed, "end", ENDING).run().succeeded();
    assertThat(jvm.out()).contains("all ended", "balanced=true");
    assertThat(jvm.agentLines())
        .as("%s", jvm.out())
        .noneMatch(line -> line.contains("(proven)") || line.contains("could not look"));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void oneThatHangsIsNamed(long seed) {
    try (Child jvm = start(seed, "hang", HANGING).start()) {
      List<String> programs =
          jvm.awaitOut("all started")
              .out()
              .lines()
              .filter(line -> line.startsWith("program "))
              .toList();
      assertThat(programs).hasSize(HANGING);
      Cli.soon()
          .untilAsserted(
              () -> {
                List<Found> findings = Found.servedBy(jvm).stream().filter(Found::active).toList();
                for (String program : programs) {
                  String[] words = program.split(" ", -1);
                  assertThat(
                          findings.stream()
                              .filter(
                                  found ->
                                      found.threads().stream()
                                          .anyMatch(name -> name.startsWith(words[1] + "-")))
                              .map(Found::kind))
                      .as(program)
                      .anyMatch(kind -> kind.matches(words[2]));
                }
              });
    }
  }

  private static Jvm start(long seed, String outcome, int count) {
    Jdk jdk = Jdk.all().get((int) (seed % Jdk.all().size()));
    return PROGRAMS
        .on(jdk)
        .quick()
        .agent("stall=100ms")
        .args(seed, outcome, count)
        .timeout(Duration.ofMinutes(3));
  }
}
