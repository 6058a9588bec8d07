package jompt.benchmarks;

import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;

/** One measure of one case on one JDK. Variants are only ever compared within a round. */
final class Samples {
  private final Map<Integer, Map<Variant, Double>> rounds = new TreeMap<>();

  /** Returns, for each round and variant that all of {@code parts} have, their geometric mean. */
  static Samples geometricMean(Collection<Samples> parts) {
    Samples mean = new Samples();
    for (int round : parts.iterator().next().rounds.keySet()) {
      for (Variant variant : Variant.values()) {
        double logs = parts.stream().mapToDouble(part -> Math.log(part.get(round, variant))).sum();
        mean.add(round, variant, Math.exp(logs / parts.size()));
      }
    }
    return mean;
  }

  void add(int round, Variant variant, double value) {
    rounds.computeIfAbsent(round, unused -> new EnumMap<>(Variant.class)).put(variant, value);
  }

  Spread values(Variant variant) {
    return Spread.of(rounds.keySet().stream().mapToDouble(round -> get(round, variant)));
  }

  Spread ratio(Variant variant, Variant base) {
    return Spread.of(paired(variant, base, (value, baseValue) -> value / baseValue));
  }

  Spread added(Variant variant) {
    return Spread.of(paired(variant, Variant.NONE, (value, baseValue) -> value - baseValue));
  }

  /** Returns the fraction by which two runs with no agent typically differ, or 0 if not known. */
  double noise() {
    Spread gaps =
        Spread.of(
            paired(Variant.NOISE, Variant.NONE, (again, first) -> Math.abs(again / first - 1)));
    return gaps.exists() ? gaps.median() : 0;
  }

  private DoubleStream paired(Variant variant, Variant base, DoubleBinaryOperator comparison) {
    return rounds.keySet().stream()
        .mapToDouble(round -> comparison.applyAsDouble(get(round, variant), get(round, base)));
  }

  private double get(int round, Variant variant) {
    return rounds.getOrDefault(round, Map.of()).getOrDefault(variant, Double.NaN);
  }
}
