package jompt.benchmarks;

import java.util.Locale;

/** What one run of a case can tell. */
enum Measure {
  OPERATION("ns"),
  ALLOCATION("B/op"),
  START_TO_EXIT("ms"),
  SCRAPE("ms"),
  /** A workload's first run in a JVM. */
  COLD("ms"),
  /** The mean of its last runs. */
  WARM("ms"),
  /** This and the rest are what jompt itself reports about a workload. */
  TASK_RUN_TIME("s/s"),
  TASK_QUEUE_TIME("s/s"),
  BARRIER_WAIT_TIME("s/s"),
  LOCK_WAIT_TIME("s/s"),
  LOCK_BLAME("s/s");

  final String unit;

  Measure(String unit) {
    this.unit = unit;
  }

  boolean isReportedByJompt() {
    return compareTo(TASK_RUN_TIME) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
