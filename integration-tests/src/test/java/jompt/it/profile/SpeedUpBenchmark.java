package jompt.it.profile;

import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Prints the table in {@code docs/profiling.md}: the speed-up on two cores that a profile of one
 * worker predicts, beside the one measured without the agent. It runs only when asked for by name.
 */
@Isolated("it measures")
class SpeedUpBenchmark {
  private static final int PAIRS = Integer.getInteger("pairs", 5);

  @Test
  void predictedAndMeasured() {
    SoftAssertions softly = new SoftAssertions();
    System.out.println("| Program | Parallelism | Predicted | Measured (range) |");
    for (String computation :
        new String[] {"tiles", "merge-sort", "serial-start", "one-lock", "serial-phase"}) {
      Child profiled =
          scaling().agent("mode=profile", JsonReport.OPTION).args(computation, 1).run().succeeded();
      // The serial phase is outside any region.
      JsonNode region =
          computation.equals("serial-phase")
              ? JsonReport.of(profiled).root().get("whole_program")
              : JsonReport.of(profiled).region("Scaling");
      double[] ratios = new double[PAIRS];
      for (int i = 0; i < PAIRS; i++) {
        ratios[i] = nanos(computation, 1) / nanos(computation, 2);
      }
      Arrays.sort(ratios);
      System.out.printf(
          "| `%s` | %.1f | %.2f | %.2f (%.2f to %.2f) |%n",
          computation,
          region.get("parallelism").asDouble(),
          region.at("/speed_up/1/expected").asDouble(),
          ratios[PAIRS / 2],
          ratios[0],
          ratios[PAIRS - 1]);
      softly
          .assertThat(region.at("/speed_up/1/expected").asDouble())
          .as(computation)
          .isCloseTo(ratios[PAIRS / 2], withinPercentage(15));
    }
    softly.assertAll();
  }

  private static double nanos(String computation, int workers) {
    return Double.parseDouble(scaling().args(computation, workers).run().succeeded().out());
  }

  private static Jvm scaling() {
    return Program.named("profile/Scaling").on(Jdk.newest());
  }
}
