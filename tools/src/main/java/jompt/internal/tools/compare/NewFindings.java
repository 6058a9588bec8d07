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
    return BY_DEGREE.contains(kind) && grown.isEmpty() && wasCostly(sitesOf(finding), older, newer)
        ? Optional.of("the old run spent nearly as much time there")
        : Optional.empty();
  }

  /** Returns whether something at these sites is a real cost, and took half that share before. */
  private static boolean wasCostly(Set<String> sites, SavedReport older, SavedReport newer) {
    for (Measure measure : Measure.values()) {
      Map<String, Cost> before = measure.costsIn(older, false);
      for (Map.Entry<String, Cost> each : measure.costsIn(newer, false).entrySet()) {
        Cost now = each.getValue();
        boolean isThere =
            sites.contains(each.getKey())
                || now.causes().keySet().stream().map(StableNames::of).anyMatch(sites::contains);
        double then = before.getOrDefault(each.getKey(), Cost.NONE).seconds() / older.seconds();
        if (isThere && then >= COSTLY_SHARE && 2 * then >= now.seconds() / newer.seconds()) {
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
