package jompt.internal.tools.metrics;

import static jompt.ompt.metrics.Metric.Type.COUNTER;
import static jompt.ompt.metrics.Metric.Type.GAUGE;
import static jompt.ompt.metrics.Metric.Type.HISTOGRAM;

import java.util.List;
import java.util.Locale;
import jompt.ompt.metrics.Metric;

/** Every metric. Its name is the constant's, in lower case after {@code jompt_}. */
enum Family {
  THREADS(GAUGE, "pool state", "Threads in each state now."),
  STATE_SECONDS_TOTAL(
      COUNTER, "pool state", "Thread time in each state, waits under way included."),
  REGION_SECONDS(HISTOGRAM, "site", "Wall time of parallel regions."),
  TASKS_SUBMITTED_TOTAL(COUNTER, "pool", "Tasks handed to a pool, rejected ones included."),
  TASKS_FINISHED_TOTAL(COUNTER, "pool outcome", "Submitted tasks that have ended."),
  TASK_QUEUE_SECONDS(HISTOGRAM, "pool", "Time from a task's submission to its start."),
  TASK_RUN_SECONDS(HISTOGRAM, "pool", "Time from a task's start to its end."),
  POOL_QUEUED_TASKS(GAUGE, "pool", "Tasks that wait to run now."),
  POOL_SIZE(GAUGE, "pool", "Worker threads now."),
  POOL_STEALS_TOTAL(COUNTER, "pool", "Tasks that one worker forked and another thread ran."),
  LOCK_WAIT_SECONDS(HISTOGRAM, "lock", "Waiting time of contended acquisitions."),
  LOCK_BLAME_SECONDS_TOTAL(COUNTER, "lock site", "Waiting that built up while a site held a lock."),
  BARRIER_WAIT_SECONDS(HISTOGRAM, "barrier kind", "Time that a party waited for the others."),
  BARRIER_PHASES_TOTAL(COUNTER, "barrier kind", "Phases that a barrier has completed."),
  FINDINGS(GAUGE, "kind", "Diagnoses that hold now."),
  RULE_ACTIVE(GAUGE, "rule", "1 if a construct is watched, 0 if its rule is off."),
  DROPPED_TOTAL(COUNTER, "what", "What the agent gave up to stay within its bounds.");

  final Metric.Type type;
  final String help;
  private final String labels;

  Family(Metric.Type type, String labels, String help) {
    this.type = type;
    this.labels = labels;
    this.help = help;
  }

  String metricName() {
    return "jompt_" + name().toLowerCase(Locale.ROOT);
  }

  List<String> labels() {
    return List.of(labels.split(" "));
  }
}
