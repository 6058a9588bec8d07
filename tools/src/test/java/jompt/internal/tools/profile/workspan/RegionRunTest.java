package jompt.internal.tools.profile.workspan;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.ompt.Site;
import org.junit.jupiter.api.Test;

class RegionRunTest {
  private static final long LATER = 50_000_000;

  private final RegionTotals totals = new RegionSites().totalsOf(Site.UNKNOWN);
  private final RegionRun region = new RegionRun(totals, null, 2, -1, 0);
  private final int site = totals.indexOf(Site.UNKNOWN, "Tile");

  @Test
  void aTaskThatEndsDuringACensusWasNotIdle() {
    Member taker = region.memberFor(1);
    start(taker);
    TaskRun other = start(region.memberFor(2));

    long interval = region.claimCensus(taker, LATER);
    other.pause(LATER + 1);
    region.chargeIdleness(taker, LATER, interval);

    assertThat(interval).isEqualTo(LATER);
    assertThat(taker.tally(site).idleNanos).isZero();
  }

  @Test
  void aTaskThatBeginsDuringACensusWasNotBusy() {
    Member taker = region.memberFor(1);
    start(taker);
    TaskRun late = new TaskRun(region, site, Chain.EMPTY, null);

    long interval = region.claimCensus(taker, LATER);
    late.begin(region.memberFor(2));
    late.resume(LATER + 1);
    region.chargeIdleness(taker, LATER, interval);

    assertThat(taker.tally(site).idleNanos).isEqualTo(LATER);
  }

  private TaskRun start(Member member) {
    TaskRun task = new TaskRun(region, site, Chain.EMPTY, null);
    task.begin(member);
    task.resume(0);
    return task;
  }
}
