package jompt.internal.tools.profile.workspan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.ompt.Site;

/** All runs of the regions of one site. Tasks only read it; it is written as each run ends. */
final class RegionTotals {
  static final int MAX_TASK_SITES = 16;
  static final Site OTHER = Site.ofClass("other");

  final Site site;
  private final AtomicLong runs = new AtomicLong();
  private final AtomicLong wall = new AtomicLong();
  private final AtomicLong work = new AtomicLong();
  private final AtomicLong span = new AtomicLong();
  private final AtomicLong blocked = new AtomicLong();
  private final AtomicLong offered = new AtomicLong();
  private final AtomicLong stalled = new AtomicLong();
  private final AtomicLong splittable = new AtomicLong();
  private final AtomicLong unsplit = new AtomicLong();
  private final AtomicLong underLock = new AtomicLong();
  private final AtomicLongArray expected = new AtomicLongArray(RegionProfile.CORES.size());
  private final AtomicReferenceArray<TaskSiteTotals> taskSites =
      new AtomicReferenceArray<>(MAX_TASK_SITES);

  RegionTotals(Site site) {
    this.site = site;
  }

  /** Returns the small number that stands for a kind of task here. The last is for all the rest. */
  int indexOf(Site taskSite, String function) {
    int last = MAX_TASK_SITES - 1;
    for (int index = 0; index < last; index++) {
      if (taskSites.get(index) == null) {
        taskSites.compareAndSet(index, null, new TaskSiteTotals(taskSite, function));
      }
      if (taskSite(index).isFor(taskSite, function)) {
        return index;
      }
    }
    if (taskSites.get(last) == null) {
      taskSites.compareAndSet(last, null, new TaskSiteTotals(OTHER, TaskSiteProfile.OTHER));
    }
    return last;
  }

  TaskSiteTotals taskSite(int index) {
    return Objects.requireNonNull(taskSites.get(index));
  }

  void addRun(RunResult run, IdealSchedule schedule) {
    long spanNanos = run.criticalPath().length();
    work.addAndGet(run.workNanos());
    span.addAndGet(spanNanos);
    wall.addAndGet(run.wallNanos());
    blocked.addAndGet(run.blockedNanos());
    offered.addAndGet(run.offeredNanos());
    stalled.addAndGet(run.stalledNanos());
    splittable.addAndGet(run.splittableNanos());
    unsplit.addAndGet(run.isUnsplit() ? run.workNanos() : 0);
    underLock.addAndGet(run.locks().most());
    for (int i = 0; i < expected.length(); i++) {
      expected.addAndGet(i, schedule.nanosOn(RegionProfile.CORES.get(i), spanNanos));
    }
    for (int index = 0; index < MAX_TASK_SITES && taskSites.get(index) != null; index++) {
      taskSite(index).addCriticalPath(run.criticalPath(), index);
    }
    runs.incrementAndGet();
  }

  RegionProfile read() {
    List<TaskSiteProfile> profiles = new ArrayList<>();
    int lambdas = 0;
    for (int index = 0; index < MAX_TASK_SITES && taskSites.get(index) != null; index++) {
      lambdas += taskSite(index).isLambda() ? 1 : 0;
      TaskSiteProfile profile = taskSite(index).read("lambda " + lambdas);
      if (profile.tasks() > 0) {
        profiles.add(profile);
      }
    }
    profiles.sort(Comparator.comparingLong(TaskSiteProfile::workNanos).reversed());
    SpanBounds bounds =
        new SpanBounds(span.get(), splittable.get(), unsplit.get(), underLock.get(), 0);
    return new RegionProfile(
        site.toString(),
        runs.get(),
        wall.get(),
        work.get(),
        bounds,
        blocked.get(),
        stalled.get(),
        offered.get(),
        TaskSiteTotals.listOf(expected),
        profiles,
        1);
  }
}
