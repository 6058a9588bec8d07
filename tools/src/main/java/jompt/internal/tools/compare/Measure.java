package jompt.internal.tools.compare;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A kind of cost, and where a report lists it. */
enum Measure {
  LOCK_WAIT("Waiting for the lock", "locks", "wait_seconds", "contended", "wait"),
  RESOURCE_WAIT("Waiting for the resource", "resources", "wait_seconds", "contended", "wait"),
  BARRIER_WAIT("Waiting at the barrier", "barriers", "wait_seconds", "phases", "phase"),
  QUEUE_TIME("Queue time of the tasks of", "tasks", "queue_seconds", "started", "task"),
  RUN_TIME("Run time of the tasks of", "tasks", "run_seconds", "runs", "task"),
  REGION_TIME("Time of the region", "regions", "wall_seconds", "count", "run"),
  REGION_WORK("Work of the region", "regions", "work_seconds", "count", "run"),
  METHOD_WORK("Work in the method", "hottest_methods", "seconds", "", "");

  final String title;

  /** What the count counts. */
  final String unit;

  private final String list;
  private final String secondsField;
  private final String countField;

  Measure(String title, String list, String secondsField, String countField, String unit) {
    this.title = title;
    this.list = list;
    this.secondsField = secondsField;
    this.countField = countField;
    this.unit = unit;
  }

  /** Returns whether the time is lost, so that a larger share of the run is worse in itself. */
  boolean isWaiting() {
    return this != RUN_TIME && this != METHOD_WORK && !isOfRegions();
  }

  boolean isOfRegions() {
    return this == REGION_TIME || this == REGION_WORK;
  }

  boolean isIn(SavedReport report) {
    return report.json().has(list)
        && ((this != REGION_WORK && this != METHOD_WORK) || report.isProfile());
  }

  /**
   * Returns the costs by their stable names.
   *
   * @param withLaterFields whether to use what the first release did not write: the short names
   *     that tell apart the locks of one method, and the counts that leave out tasks which never
   *     ran
   */
  Map<String, Cost> costsIn(SavedReport report, boolean withLaterFields) {
    Map<String, Cost> costs = new LinkedHashMap<>();
    for (JsonObject entry : report.json().objects(list)) {
      Cost cost = costOf(entry, report, withLaterFields);
      costs.merge(StableNames.of(cost.name()), cost, Cost::plus);
    }
    return costs;
  }

  private static String nameOf(JsonObject entry, boolean withShortName) {
    String name =
        Stream.of("site", "method", "name")
            .filter(entry::has)
            .findFirst()
            .map(entry::text)
            .orElse("");
    String shortName = entry.text("short_name");
    return withShortName && !name.contains(shortName) ? shortName + " from " + name : name;
  }

  private Cost costOf(JsonObject entry, SavedReport report, boolean withLaterFields) {
    double seconds = entry.number(secondsField);
    if (this == REGION_WORK && report.cores() > 0) {
      // The first release counted waiting for a core as work.
      seconds = Math.min(seconds, entry.number("wall_seconds") * report.cores());
    }
    Map<String, Double> causes = new HashMap<>();
    addCauses(entry, "holders", each -> each.text("site"), "seconds", causes);
    addCauses(
        entry,
        "stragglers",
        each -> "the thread \"" + each.text("thread") + "\"",
        "seconds",
        causes);
    addCauses(entry, "task_sites", each -> each.text("site"), "work_seconds", causes);
    addCauses(entry, "leaves", each -> each.text("method"), "seconds", causes);
    boolean hasOnlyCount = (this == QUEUE_TIME || this == RUN_TIME) && !withLaterFields;
    // A sampled lock's count is only that of the waits that were seen.
    double count = entry.isTrue("sampled") ? 0 : entry.number(hasOnlyCount ? "count" : countField);
    return new Cost(nameOf(entry, withLaterFields), seconds, count, causes);
  }

  private static void addCauses(
      JsonObject entry,
      String list,
      Function<JsonObject, String> name,
      String secondsField,
      Map<String, Double> causes) {
    for (JsonObject cause : entry.objects(list)) {
      causes.merge(name.apply(cause), cause.number(secondsField), Double::sum);
    }
  }
}
