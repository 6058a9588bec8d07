package jompt.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** All samples of one JDK, and their tables in Markdown. */
final class Results {
  private static final String OVERHEAD_HEADER =
      """
      | Case | Measure | Variant | Median | Ratio to none (range) | Targets |
      |---|---|---|---|---|---|
      """;
  private static final String AGREEMENT_HEADER =
      """

      | Case | Total | Variant | Median | Ratio to profile (range) | Targets |
      |---|---|---|---|---|---|
      """;

  private final Map<Case, Map<Measure, Samples>> samples = new LinkedHashMap<>();

  void add(Case measured, int round, Variant variant, Map<Measure, Double> sample) {
    Map<Measure, Samples> ofCase =
        samples.computeIfAbsent(measured, unused -> new EnumMap<>(Measure.class));
    sample.forEach(
        (measure, value) ->
            ofCase.computeIfAbsent(measure, unused -> new Samples()).add(round, variant, value));
  }

  String toMarkdown() {
    StringBuilder overhead = new StringBuilder();
    StringBuilder agreement = new StringBuilder();
    Map<Measure, List<Samples>> ofWorkloads = new EnumMap<>(Measure.class);
    samples.forEach(
        (measured, measures) ->
            measures.forEach(
                (measure, values) -> {
                  String rows = rows(measured.name(), measured.targets(), measure, values);
                  (measure.isReportedByJompt() ? agreement : overhead).append(rows);
                  if (measured.isWorkload() && !measure.isReportedByJompt()) {
                    ofWorkloads.computeIfAbsent(measure, unused -> new ArrayList<>()).add(values);
                  }
                }));
    ofWorkloads.forEach(
        (measure, parts) -> {
          String name = "geometric mean of " + parts.size() + " workloads";
          overhead.append(rows(name, Case.MEAN_TARGETS, measure, Samples.geometricMean(parts)));
        });
    return OVERHEAD_HEADER + overhead + (agreement.isEmpty() ? "" : AGREEMENT_HEADER + agreement);
  }

  private static String rows(String name, List<Target> targets, Measure measure, Samples samples) {
    StringBuilder rows = new StringBuilder();
    for (Variant variant : Variant.values()) {
      String verdicts =
          targets.stream()
              .filter(target -> target.measure() == measure && target.variant() == variant)
              .map(target -> target.text() + ": " + target.judge().apply(samples))
              .collect(joining("; "));
      boolean onlyWithATarget = measure == Measure.ALLOCATION || measure.isReportedByJompt();
      Spread values = samples.values(variant);
      if (values.exists() && !(onlyWithATarget && verdicts.isEmpty())) {
        String median =
            format(values.median() < 100 ? "%.2f %s" : "%.0f %s", values.median(), measure.unit);
        String ratio = ratio(measure, variant, samples);
        rows.append(
            format(
                "| %s | %s | %s | %s | %s | %s |\n",
                name, measure, variant, median, ratio, verdicts));
      }
    }
    return rows.toString();
  }

  private static String ratio(Measure measure, Variant variant, Samples samples) {
    Variant base = measure.isReportedByJompt() ? Variant.PROFILE : Variant.NONE;
    Spread ratio = samples.ratio(variant, base);
    return variant == base || measure == Measure.ALLOCATION || !ratio.exists()
        ? ""
        : format("%.2fx (%.2f to %.2f)", ratio.median(), ratio.lowest(), ratio.highest());
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
