package jompt.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EstimateTest {
  @Test
  void aboutNineteenIntervalsInTwentyHoldTheTruth() {
    Random random = new Random(1);
    long held =
        IntStream.range(0, 2000)
            .mapToObj(
                trial ->
                    Estimate.of(
                        DoubleStream.of(0.01, 0.02, 0.05)
                            .mapToObj(
                                noise ->
                                    DoubleStream.generate(
                                            () -> 1.02 * Math.exp(noise * random.nextGaussian()))
                                        .limit(6)
                                        .toArray())
                            .toList()))
            .filter(estimate -> estimate.low() <= 1.02 && 1.02 <= estimate.high())
            .count();
    assertThat(held / 2000.0).isBetween(0.93, 0.97);
  }

  @Test
  void eachCaseWeighsTheSameHoweverManyPairsItHas() {
    assertThat(Estimate.of(List.of(new double[] {4, 4, 4, 4}, new double[] {1, 1})).ratio())
        .isCloseTo(2, within(1e-9));
  }

  @Test
  void onePairProvesNothing() {
    Estimate estimate = Estimate.of(List.of(new double[] {3}));
    assertThat(estimate.interval()).isEqualTo("too few pairs");
    assertThat(estimate.verdict()).isEqualTo("not shown");
  }
}
