package jompt.internal.tools.metrics;

import static jompt.ompt.metrics.Metric.Type.COUNTER;
import static jompt.ompt.metrics.Metric.Type.GAUGE;
import static jompt.ompt.metrics.Metric.Type.HISTOGRAM;

import java.util.List;
import java.util.Locale;
import jompt.ompt.metrics.Metric;
import jompt.ompt.statistics.Histogram;

/** Every metric. Its name is the constant's, in lower case after {@code jompt_}. */
enum Family {
  THREADS(GAUGE, Subject.POOL_STATE, "pool name state", "Threads in each state now."),
  STATE_SECONDS_TOTAL(
      COUNTER,
      Subject.POOL_STATE,
      "pool name state",
      "Thread time in each state, waits under way included."),
  REGION_SECONDS(HISTOGRAM, Subject.REGION, "site", "Wall time of parallel regions."),
  TASKS_SUBMITTED_TOTAL(
      COUNTER, Subject.POOL, "pool name", "Tasks handed to a pool, rejected ones included."),
  TASKS_FINISHED_TOTAL(
      COUNTER, Subject.POOL, "pool name outcome", "Submitted tasks that have ended."),
  TASK_QUEUE_SECONDS(
      HISTOGRAM, Subject.POOL, "pool name", "Time from a task's submission to its start."),
  TASK_RUN_SECONDS(HISTOGRAM, Subject.POOL, "pool name", "Time from a task's start to its end."),
  POOL_QUEUED_TASKS(GAUGE, Subject.POOL, "pool name", "Tasks that wait to run now."),
  POOL_QUEUE_CAPACITY(
      GAUGE, Subject.POOL, "pool name", "Tasks that may wait. Absent if unbounded or unknown."),
  POOL_SIZE(GAUGE, Subject.POOL, "pool name", "Worker threads now."),
  POOL_MAX_SIZE(
      GAUGE, Subject.POOL, "pool name", "Worker threads at most. Absent if unbounded or unknown."),
  POOL_STEALS_TOTAL(
      COUNTER, Subject.POOL, "pool name", "Tasks that one worker forked and another thread ran."),
  LOCK_WAIT_SECONDS(
      HISTOGRAM, Subject.LOCK, "lock name", "Waiting time of contended acquisitions."),
  LOCK_WAITERS(GAUGE, Subject.LOCK, "lock name", "Threads that wait for a lock now."),
  LOCK_BLAME_SECONDS_TOTAL(
      COUNTER,
      Subject.LOCK_HOLDER,
      "lock name site",
      "Waiting that built up while a site held a lock."),
  BARRIER_WAIT_SECONDS(
      HISTOGRAM, Subject.BARRIER, "barrier name kind", "Time that a party waited for the others."),
  BARRIER_PHASES_TOTAL(
      COUNTER, Subject.BARRIER, "barrier name kind", "Phases that a barrier has completed."),
  RESOURCE_CAPACITY(
      GAUGE,
      Subject.RESOURCE,
      "resource name kind",
      "Units that a resource has. Absent if unbounded or unknown."),
  RESOURCE_IN_USE(
      GAUGE,
      Subject.RESOURCE,
      "resource name kind",
      "Units that are taken now. Absent if unknown."),
  RESOURCE_WAITERS(
      GAUGE, Subject.RESOURCE, "resource name kind", "Threads that wait for a unit now."),
  RESOURCE_WAIT_SECONDS(
      HISTOGRAM,
      Subject.RESOURCE,
      "resource name kind",
      "Waiting time of the takers that found no unit free."),
  RESOURCE_BLAME_SECONDS_TOTAL(
      COUNTER,
      Subject.RESOURCE_HOLDER,
      "resource name site",
      "Waiting, shared among the sites that held a unit meanwhile."),
  FINDINGS(GAUGE, Subject.AGENT, "kind", "Diagnoses that hold now."),
  FINDING_SITES(
      GAUGE, Subject.FINDING_SITE, "kind site", "Diagnoses that hold now and name a site."),
  RULE_ACTIVE(GAUGE, Subject.AGENT, "rule", "1 if a construct is watched, 0 if its rule is off."),
  DROPPED_TOTAL(
      COUNTER, Subject.AGENT, "what", "What the agent gave up to stay within its bounds.");

  private static final int OUTCOMES = 4;

  final Metric.Type type;
  final Subject subject;
  final String help;
  private final String labels;

  Family(Metric.Type type, Subject subject, String labels, String help) {
    this.type = type;
    this.subject = subject;
    this.labels = labels;
    this.help = help;
  }

  String metricName() {
    return "jompt_" + name().toLowerCase(Locale.ROOT);
  }

  List<String> labels() {
    return List.of(labels.split(" "));
  }

  /** Returns how many lines of a scrape it takes for one subject. */
  int seriesPerSubject() {
    // A histogram has a bucket for each bound, one for infinity, a count and a sum.
    return type == HISTOGRAM
        ? Histogram.BOUNDS_NANOS.size() + 3
        : this == TASKS_FINISHED_TOTAL ? OUTCOMES : 1;
  }
}
