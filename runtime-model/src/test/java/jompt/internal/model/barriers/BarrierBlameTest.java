package jompt.internal.model.barriers;

import static jompt.fixture.World.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import jompt.fixture.World;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import org.junit.jupiter.api.Test;

class BarrierBlameTest {
  private final Object keptPhaser = new Object();
  private final World world = new World(false);
  private final Object subject = new Object();
  private final ThreadRecord early = world.thread("early");
  private final ThreadRecord middle = world.thread("middle");
  private final ThreadRecord late = world.thread("late");
  private final BarrierRecord barrier =
      BarrierRecord.create(early, subject, "cyclic_barrier", true, new Phases.Counted());

  @Test
  void waitingIsSharedAmongThoseStillMissing() {
    for (int phase = 0; phase < 2; phase++) {
      BarrierWait first = arriveAndBlock(early, phase, 3);
      world.pass(20 * MILLIS);
      BarrierWait second = arriveAndBlock(middle, phase, 2);
      world.pass(30 * MILLIS);
      Barriers.arrive(late, barrier, phase, 1, false);
      Barriers.advance(late, barrier, barrier.phase());
      first.finish();
      second.finish();
    }

    // In each phase, 20 ms are shared by two, and 2 x 30 ms fall to one.
    assertThat(statistics().stragglerNanos())
        .isEqualTo(Map.of("middle", 20 * MILLIS, "late", 140 * MILLIS));
    assertThat(statistics().waitTime().sumNanos()).isEqualTo(160 * MILLIS);
    assertThat(statistics().phases()).isEqualTo(2);
  }

  @Test
  void aPhaseThatIsCountedLateLeavesTheNextOnesWaitingAlone() {
    BarrierRecord phaser = BarrierRecord.create(early, keptPhaser, "phaser", false, own -> 1);
    Barriers.await(early, phaser, 1, true).blocks();
    Barriers.advance(late, phaser, 0);
    world.pass(10 * MILLIS);
    Barriers.arrive(late, phaser, 1, 1, false);

    assertThat(world.ompt.statistics().barriers())
        .map(BarrierStatistics::stragglerNanos)
        .contains(Map.of("late", 10 * MILLIS));
  }

  @Test
  void aWaiterThatTimesOutStopsAddingBlame() {
    BarrierWait wait = arriveAndBlock(early, 0, 2);
    world.pass(10 * MILLIS);
    wait.finish();
    world.pass(500 * MILLIS);
    Barriers.arrive(late, barrier, 0, 1, false);

    assertThat(statistics().stragglerNanos()).isEqualTo(Map.of("late", 10 * MILLIS));
  }

  @Test
  void theActionIsWorkNotWaiting() {
    BarrierWait wait = Barriers.await(late, barrier, 0, true);
    Scope action = Barriers.beginAction(late, barrier);
    world.pass(70 * MILLIS);
    action.close();
    wait.finish();

    assertThat(statistics().waitTime().count()).isEqualTo(1);
    assertThat(statistics().waitTime().sumNanos()).isZero();
    assertThat(world.nanosIn("late", ThreadState.WORK_PARALLEL)).isEqualTo(70 * MILLIS);
  }

  private BarrierWait arriveAndBlock(ThreadRecord thread, int phase, int missing) {
    Barriers.arrive(thread, barrier, phase, missing, false);
    BarrierWait wait = Barriers.await(thread, barrier, phase, true);
    wait.blocks();
    return wait;
  }

  private BarrierStatistics statistics() {
    return world.ompt.statistics().barriers().get(0);
  }
}
