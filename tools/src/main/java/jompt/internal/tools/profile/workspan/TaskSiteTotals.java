package jompt.internal.tools.profile.workspan;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import jompt.ompt.Site;

/** The tasks of one class and site, over all runs of one region. Written as each run ends. */
final class TaskSiteTotals {
  private final Site site;
  private final String function;
  private final AtomicLong tasks = new AtomicLong();
  private final AtomicLong work = new AtomicLong();
  private final AtomicLong idle = new AtomicLong();
  private final AtomicLong criticalTasks = new AtomicLong();
  private final AtomicLong critical = new AtomicLong();
  private final AtomicLong spanSaving = new AtomicLong();
  private final AtomicLong shortest = new AtomicLong(Long.MAX_VALUE);
  private final AtomicLong longest = new AtomicLong();
  private final AtomicLongArray sizeCounts = new AtomicLongArray(TaskSizes.BUCKETS);
  private final AtomicLongArray sizeSums = new AtomicLongArray(TaskSizes.BUCKETS);

  TaskSiteTotals(Site site, String function) {
    this.site = site;
    this.function = function;
  }

  boolean isFor(Site otherSite, String otherFunction) {
    return function.equals(otherFunction) && site.equals(otherSite);
  }

  void addTasks(long count, long workNanos, long idleNanos) {
    tasks.addAndGet(count);
    work.addAndGet(workNanos);
    idle.addAndGet(idleNanos);
  }

  void addCriticalPath(Chain path, int index) {
    criticalTasks.addAndGet(path.tasksOf(index));
    critical.addAndGet(path.nanosOf(index));
    spanSaving.addAndGet(path.savingIfTwiceAsFast(index));
  }

  void addSize(long nanos) {
    widenSizeRange(nanos, nanos);
    addSizes(TaskSizes.bucketOf(nanos), 1, nanos);
  }

  void addSizes(int bucket, long count, long sumNanos) {
    sizeSums.addAndGet(bucket, sumNanos);
    sizeCounts.addAndGet(bucket, count);
  }

  void widenSizeRange(long low, long high) {
    long known = shortest.get();
    while (low < known && !shortest.compareAndSet(known, low)) {
      known = shortest.get();
    }
    known = longest.get();
    while (high > known && !longest.compareAndSet(known, high)) {
      known = longest.get();
    }
  }

  boolean isLambda() {
    return function.contains("$$Lambda");
  }

  /** The name of a lambda's class means nothing, so it goes by {@code lambdaName}. */
  TaskSiteProfile read(String lambdaName) {
    TaskSizes sizes =
        new TaskSizes(
            Math.min(shortest.get(), longest.get()),
            longest.get(),
            listOf(sizeCounts),
            listOf(sizeSums));
    return new TaskSiteProfile(
        site.toString(),
        isLambda() ? lambdaName : function,
        tasks.get(),
        work.get(),
        criticalTasks.get(),
        critical.get(),
        spanSaving.get(),
        idle.get(),
        sizes);
  }

  static List<Long> listOf(AtomicLongArray array) {
    List<Long> values = new ArrayList<>();
    for (int i = 0; i < array.length(); i++) {
      values.add(array.get(i));
    }
    return values;
  }
}
