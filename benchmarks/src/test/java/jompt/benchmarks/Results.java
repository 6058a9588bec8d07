package jompt.benchmarks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import jompt.benchmarks.Experiment.Reading;
import org.apache.commons.math3.stat.StatUtils;

/** The readings of one comparison, and their table in Markdown. */
final class Results {
  private final Map<String, Map<String, List<Reading>>> byCaseAndMeasure = new LinkedHashMap<>();

  /** Takes the cases in the order of the table. */
  Results(Collection<String> cases) {
    cases.forEach(name -> byCaseAndMeasure.put(name, new LinkedHashMap<>()));
  }

  /** Adds a reading whose first side is the base. */
  synchronized void add(String name, Reading reading) {
    byCaseAndMeasure
        .get(name)
        .computeIfAbsent(reading.measure(), unused -> new ArrayList<>())
        .add(reading);
  }

  synchronized String toMarkdown() {
    StringBuilder rows = new StringBuilder();
    Map<String, List<double[]>> ofWorkloads = new LinkedHashMap<>();
    byCaseAndMeasure.forEach(
        (name, measures) ->
            measures.forEach(
                (measure, readings) -> {
                  double[] ratios =
                      readings.stream()
                          .mapToDouble(reading -> reading.second() / reading.first())
                          .toArray();
                  rows.append(
                      row(
                          name,
                          measure,
                          typical(readings, Reading::first),
                          typical(readings, Reading::second),
                          List.of(ratios)));
                  if (name.startsWith(Cases.WORKLOAD)) {
                    ofWorkloads.computeIfAbsent(measure, unused -> new ArrayList<>()).add(ratios);
                  }
                }));
    StringBuilder table =
        new StringBuilder(
            "| Case | Measure | Base | Variant | Ratio | 95% interval | Pairs | Difference |\n|---|---|---|---|---|---|---|---|\n");
    ofWorkloads.forEach(
        (measure, cases) -> {
          if (cases.size() > 1) {
            table.append(row("**mean of " + cases.size() + " workloads**", measure, "", "", cases));
          }
        });
    return table.append(rows).toString();
  }

  private static String row(
      String name, String measure, String base, String variant, List<double[]> cases) {
    Estimate estimate = Estimate.of(cases);
    int pairs = cases.stream().mapToInt(ratios -> ratios.length).sum();
    return String.format(
        Locale.ROOT,
        "| %s | %s | %s | %s | %.3f | %s | %d | %s |\n",
        name,
        measure,
        base,
        variant,
        estimate.ratio(),
        estimate.interval(),
        pairs,
        estimate.verdict());
  }

  private static String typical(List<Reading> readings, ToDoubleFunction<Reading> side) {
    double nanos = StatUtils.geometricMean(readings.stream().mapToDouble(side).toArray());
    return nanos < 1e3
        ? String.format(Locale.ROOT, "%.1f ns", nanos)
        : nanos < 1e6
            ? String.format(Locale.ROOT, "%.1f µs", nanos / 1e3)
            : String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
  }
}
