package jompt.internal.tools.profile.workspan;

import jompt.ompt.Site;

/**
 * Plays a small region through before the first callback. Callbacks may not load classes, and the
 * first use of an atomic array or reference links code that does.
 */
final class Rehearsal {
  private static final long LATER = 1_000_000;

  private Rehearsal() {}

  static void run(Completers completers) {
    RegionTotals totals = new RegionSites().totalsOf(Site.UNKNOWN);
    RegionRun region = new RegionRun(totals, null, 2, -1, 0);
    int site = totals.indexOf(Site.UNKNOWN, TaskSiteProfile.OTHER);
    TaskRun task = new TaskRun(region, site, Chain.EMPTY, null);
    ThreadRun thread = new ThreadRun(0);
    thread.begin(task);
    thread.switchTo(task, 0);
    thread.cover(0, LATER);
    completers.count(0, region, task.chainAt(LATER));
    task.follow(completers.complete(0, region), LATER);
    task.finish(LATER);
    region.end(LATER);
  }
}
