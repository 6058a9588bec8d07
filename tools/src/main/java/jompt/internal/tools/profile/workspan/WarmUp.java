package jompt.internal.tools.profile.workspan;

import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.Company;
import jompt.internal.tools.profile.cpu.CpuClocks;
import jompt.ompt.Site;

/**
 * Plays a small region through before the first callback. Callbacks may not load classes, and the
 * first use of an atomic array or reference links code that does.
 */
final class WarmUp {
  private static final long LATER = 1_000_000;

  private WarmUp() {}

  static void run() {
    RegionTotals totals = new RegionSites().totalsOf(Site.UNKNOWN);
    ThreadRun thread = new ThreadRun(0, new WorkClock(CpuClocks.NONE, 0, 0, 0), Chain.EMPTY);
    ProgramTotals program = new ProgramTotals();
    program.watch(thread);
    RegionRun region = new RegionRun(totals, thread.current(), 2, -1, 0);
    TaskRun task =
        new TaskRun(region, totals.indexOf(Site.UNKNOWN, TaskSiteProfile.OTHER), Chain.EMPTY);
    task.begin(thread);
    thread.enter(1, task, 0);
    thread.clock.advance(LATER, true);
    Trail sample = Trail.of(CallPath.NONE, Company.ALONE, 1);
    thread.offer(sample.plus(sample));
    thread.collectSamples();
    Completers completers = new Completers();
    completers.count(0, region, task.chainAt(LATER));
    task.follow(completers.complete(0, region), LATER);
    new HandOffs().give(1, task, LATER);
    new PromptWaits().add(Site.UNKNOWN, region, 1);
    thread.leave(1, LATER);
    region.end(LATER).samplesOfSpan();
    program.end(thread, LATER);
  }
}
