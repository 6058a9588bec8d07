package jompt.benchmarks;

import java.util.Locale;
import java.util.function.Function;

/** A limit on one measure of one variant, perhaps in terms of a {@code base} variant. */
record Target(
    Measure measure, Variant variant, Variant base, String text, Function<Samples, Verdict> judge) {
  enum Verdict {
    MET,
    MISSED,
    /** Closer to the limit than the noise. */
    UNCLEAR,
    UNMEASURED;

    static Verdict of(double value, double limit, double noise) {
      if (Double.isNaN(value)) {
        return UNMEASURED;
      }
      return value + noise <= limit ? MET : value - noise > limit ? MISSED : UNCLEAR;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Target ratio(Measure measure, Variant variant, double limit) {
    return ratio(measure, variant, limit, Variant.NONE);
  }

  static Target ratio(Measure measure, Variant variant, double limit, Variant base) {
    String text = "at most " + limit + "x" + (base == Variant.NONE ? "" : " " + base);
    return new Target(
        measure,
        variant,
        base,
        text,
        samples ->
            Verdict.of(samples.ratio(variant, base).median(), limit, limit * samples.noise()));
  }

  static Target added(Measure measure, Variant variant, double limit) {
    return new Target(
        measure,
        variant,
        Variant.NONE,
        "at most +" + limit + " " + measure.unit,
        samples -> {
          double noise = samples.noise() * samples.values(Variant.NONE).median();
          return Verdict.of(samples.added(variant).median(), limit, noise);
        });
  }

  static Target absolute(Measure measure, Variant variant, double limit) {
    return new Target(
        measure,
        variant,
        variant,
        "at most " + limit + " " + measure.unit,
        samples -> Verdict.of(samples.values(variant).median(), limit, 0));
  }

  /** Met if some round's ratio is no further from 1 than the noise. */
  static Target withinNoise(Measure measure, Variant variant) {
    return new Target(
        measure,
        variant,
        Variant.NONE,
        "within noise",
        samples ->
            Verdict.of(samples.ratio(variant, Variant.NONE).lowest(), 1 + samples.noise(), 0));
  }

  /** The default mode, which samples, agrees with the profile mode, which does not. */
  static Target agreesWithProfile(Measure measure) {
    return new Target(
        measure,
        Variant.METRICS,
        Variant.PROFILE,
        "within 5% of profile",
        samples -> {
          Spread ratio = samples.ratio(Variant.METRICS, Variant.PROFILE);
          double halfRange = (ratio.highest() - ratio.lowest()) / 2;
          return Verdict.of(Math.abs(ratio.median() - 1), 0.05, halfRange);
        });
  }
}
