package jompt.internal.tools.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The findings that only the newer report has, divided by whether they make it worse. */
record NewFindings(List<String> worse, List<String> notes) {
  /** Kinds that a figure raises by crossing a line, which it may do in one run and not the next. */
  private static final Set<String> BY_DEGREE =
      Set.of("hot_lock", "barrier_imbalance", "low_parallelism", "tiny_tasks", "blocking_tasks");

  /** Such kinds that are about the whole JVM, each with its figure under {@code thread_time}. */
  private static final Map<String, String> FIGURE_BY_KIND =
      Map.of("gc_bound", "gc_seconds", "spin_wait", "spinning_seconds");

  private static final double COSTLY_SHARE = 0.02;

  private static final String OF_THE_MACHINE = "short_of_cores";

  /** Kinds that the first release could not find, however bad the run was. */
  private static final Set<String> LATER_KINDS =
      Set.of(
          "serial_code",
          "one_at_a_time",
          "blocking_tasks",
          "gc_bound",
          "spin_wait",
          "pool_at_limit");

  static NewFindings between(SavedReport older, SavedReport newer, List<Growth.Grown> grown) {
    NewFindings found = new NewFindings(new ArrayList<>(), new ArrayList<>());
    Set<String> told = new HashSet<>();
    for (JsonObject finding : newer.json().objects("findings")) {
      if (older.json().objects("findings").stream().anyMatch(old -> isSame(old, finding))
          || !told.add(finding.text("kind") + sitesOf(finding))) {
        continue;
      }
      String title =
          finding.text("kind")
              + finding.list("sites", String.class).stream()
                  .findFirst()
                  .map(site -> " at " + site)
                  .orElse("");
      excuseFor(finding, older, newer, grown)
          .ifPresentOrElse(
              excuse ->
                  found.notes.add(
                      "The finding %s is new, and does not count: %s.".formatted(title, excuse)),
              () ->
                  found.worse.addAll(
                      List.of("New finding: " + title, "  " + finding.text("message"))));
    }
    return found;
  }

  /** Any site in common will do: which comes first, as in a cycle of locks, is chance. */
  private static boolean isSame(JsonObject old, JsonObject finding) {
    Set<String> sites = sitesOf(finding);
    return old.text("kind").equals(finding.text("kind"))
        && (sites.isEmpty() || !Collections.disjoint(sites, sitesOf(old)));
  }

  private static Optional<String> excuseFor(
      JsonObject finding, SavedReport older, SavedReport newer, List<Growth.Grown> grown) {
    String kind = finding.text("kind");
    if (kind.equals(OF_THE_MACHINE)) {
      return Optional.of("it depends on what else the machine was doing");
    }
    if (LATER_KINDS.contains(kind) && older.isOfFirstRelease() && !newer.isOfFirstRelease()) {
      return Optional.of("the release that wrote the old report did not look for it");
    }
    String figure = FIGURE_BY_KIND.get(kind);
    boolean wasCostly =
        figure != null
            ? isNearlyAsMuch(shareOf(figure, older), shareOf(figure, newer))
            : BY_DEGREE.contains(kind) && wasCostly(sitesOf(finding), older, newer);
    return wasCostly && grown.isEmpty()
        ? Optional.of("the old run spent nearly as much time there")
        : Optional.empty();
  }

  private static double shareOf(String figure, SavedReport report) {
    return report.json().object("thread_time").number(figure) / report.seconds();
  }

  /** Returns whether a share of the old run was a real cost, and at least half of the new one. */
  private static boolean isNearlyAsMuch(double then, double now) {
    return then >= COSTLY_SHARE && 2 * then >= now;
  }

  /** Returns whether something at these sites took nearly as much of the old run. */
  private static boolean wasCostly(Set<String> sites, SavedReport older, SavedReport newer) {
    for (Measure measure : Measure.values()) {
      Map<String, Cost> before = measure.costsIn(older, false);
      for (Map.Entry<String, Cost> each : measure.costsIn(newer, false).entrySet()) {
        Cost now = each.getValue();
        boolean isThere =
            sites.contains(each.getKey())
                || now.causes().keySet().stream().map(StableNames::of).anyMatch(sites::contains);
        double then = before.getOrDefault(each.getKey(), Cost.NONE).seconds() / older.seconds();
        if (isThere && isNearlyAsMuch(then, now.seconds() / newer.seconds())) {
          return true;
        }
      }
    }
    return false;
  }

  private static Set<String> sitesOf(JsonObject finding) {
    return finding.list("sites", String.class).stream()
        .map(StableNames::of)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
