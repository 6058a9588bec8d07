package jompt.internal.tools.compare;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A kind of cost, and where a report lists it. */
enum Measure {
  LOCK_WAIT("Waiting for the lock", "locks", "wait_seconds", "contended", "wait"),
  RESOURCE_WAIT("Waiting for the resource", "resources", "wait_seconds", "contended", "wait"),
  BARRIER_WAIT("Waiting at the barrier", "barriers", "wait_seconds", "phases", "phase"),
  QUEUE_TIME("Queue time of the tasks of", "tasks", "queue_seconds", "count", "task"),
  RUN_TIME("Run time of the tasks of", "tasks", "run_seconds", "count", "task"),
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
   * Returns the costs by their stable names. Short names tell apart the locks that one method
   * makes.
   */
  Map<String, Cost> costsIn(SavedReport report, boolean withShortNames) {
    Map<String, Cost> costs = new LinkedHashMap<>();
    for (JsonObject entry : report.json().objects(list)) {
      Cost cost = costOf(entry, report, withShortNames);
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
    return withShortName && !shortName.isEmpty() && !name.startsWith(shortName)
        ? shortName + " from " + name
        : name;
  }

  private Cost costOf(JsonObject entry, SavedReport report, boolean withShortName) {
    double seconds = entry.number(secondsField);
    if (this == REGION_WORK && report.cores() > 0) {
      // The first release counted waiting for a core as work.
      seconds = Math.min(seconds, entry.number("wall_seconds") * report.cores());
    }
    Map<String, Double> causes = new HashMap<>();
    entry
        .objects("holders")
        .forEach(
            holder -> causes.merge(holder.text("site"), holder.number("seconds"), Double::sum));
    entry
        .objects("stragglers")
        .forEach(
            late ->
                causes.merge(
                    late.has("site")
                        ? late.text("site")
                        : "the thread \"" + late.text("thread") + "\"",
                    late.number("seconds"),
                    Double::sum));
    entry
        .objects("task_sites")
        .forEach(
            tasks -> causes.merge(tasks.text("site"), tasks.number("work_seconds"), Double::sum));
    entry
        .objects("leaves")
        .forEach(leaf -> causes.merge(leaf.text("method"), leaf.number("seconds"), Double::sum));
    // A sampled lock's count is only that of the waits that were seen.
    double count = entry.isTrue("sampled") ? 0 : entry.number(countField);
    return new Cost(nameOf(entry, withShortName), seconds, count, causes);
  }
}
