package jompt.benchmarks;

import static jompt.benchmarks.Measure.OPERATION;
import static jompt.benchmarks.Variant.METRICS;
import static jompt.benchmarks.Variant.NOISE;
import static jompt.benchmarks.Variant.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultsTest {
  @Test
  void ratiosAreTakenWithinARoundAndJudgedAgainstTheNoise() {
    List<Target> targets =
        List.of(
            Target.ratio(OPERATION, METRICS, 1.1),
            Target.ratio(OPERATION, METRICS, 1.22),
            Target.ratio(OPERATION, METRICS, 1.3),
            Target.ratio(OPERATION, METRICS, 1, Variant.JFR));
    Case measured = new Case("lock", settings -> List.of(), targets);
    double[][] rounds = {{10, 10.5, 11}, {20, 19, 24}, {40, 40, 60}};
    Results results = new Results();

    for (int round = 0; round < rounds.length; round++) {
      results.add(measured, round, NONE, Map.of(OPERATION, rounds[round][0]));
      results.add(measured, round, NOISE, Map.of(OPERATION, rounds[round][1]));
      results.add(measured, round, METRICS, Map.of(OPERATION, rounds[round][2]));
    }

    assertThat(results.toMarkdown().lines().skip(2))
        .containsExactly(
            "| lock | operation | none | 20.00 ns |  |  |",
            "| lock | operation | noise | 19.00 ns | 1.00x (0.95 to 1.05) |  |",
            "| lock | operation | metrics | 24.00 ns | 1.20x (1.10 to 1.50) | at most 1.1x: missed;"
                + " at most 1.22x: unclear; at most 1.3x: met; at most 1.0x jfr: unmeasured |");
  }

  @Test
  void theGeometricMeanLeavesOutAVariantThatOneWorkloadLacks() {
    Samples first = new Samples();
    first.add(1, NONE, 100);
    first.add(1, METRICS, 400);
    first.add(1, NOISE, 100);
    Samples second = new Samples();
    second.add(1, NONE, 7);
    second.add(1, METRICS, 7);

    Samples mean = Samples.geometricMean(List.of(first, second));

    assertThat(mean.ratio(METRICS, NONE).median()).isCloseTo(2, within(1e-9));
    assertThat(mean.values(NOISE).exists()).isFalse();
  }
}
