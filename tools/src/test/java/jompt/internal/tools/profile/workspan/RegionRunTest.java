package jompt.internal.tools.profile.workspan;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.internal.tools.profile.cpu.CpuClocks;
import jompt.ompt.Site;
import org.junit.jupiter.api.Test;

class RegionRunTest {
  private static final long LATER = 50_000_000;

  private final RegionTotals totals = new RegionSites().totalsOf(Site.UNKNOWN);
  private final RegionRun region = new RegionRun(totals, null, 2, -1, 0);
  private final int site = totals.indexOf(Site.UNKNOWN, "Tile");

  @Test
  void aTaskThatEndsDuringACensusWasNotIdle() {
    start(thread(1));
    RegionThread taker = thread(1).memberOf(region);
    TaskRun other = start(thread(2));

    long interval = region.claimCensus(taker, LATER);
    other.pause(LATER + 1);
    region.chargeIdleness(taker, LATER, interval);

    assertThat(interval).isEqualTo(LATER);
    assertThat(taker.tally(site).idleNanos).isZero();
  }

  @Test
  void aTaskThatBeginsDuringACensusWasNotBusy() {
    start(thread(1));
    RegionThread taker = thread(1).memberOf(region);
    TaskRun late = new TaskRun(region, site, Chain.EMPTY);

    long interval = region.claimCensus(taker, LATER);
    late.begin(thread(2));
    late.resume(LATER + 1);
    region.chargeIdleness(taker, LATER, interval);

    assertThat(taker.tally(site).idleNanos).isEqualTo(LATER);
  }

  private TaskRun start(ThreadRun thread) {
    TaskRun task = new TaskRun(region, site, Chain.EMPTY);
    task.begin(thread);
    task.resume(0);
    return task;
  }

  private static ThreadRun thread(long id) {
    return new ThreadRun(id, new WorkClock(CpuClocks.NONE, id, 0, 0), Chain.EMPTY);
  }
}
