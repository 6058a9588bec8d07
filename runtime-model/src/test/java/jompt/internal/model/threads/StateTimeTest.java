package jompt.internal.model.threads;

import static jompt.fixture.World.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import jompt.fixture.World;
import jompt.internal.model.sites.ThreadNames;
import jompt.internal.model.waits.Waits;
import jompt.ompt.StateInfo;
import jompt.ompt.ThreadState;
import org.junit.jupiter.api.Test;

class StateTimeTest {
  private final World world = new World(false);
  private final ThreadRecord thread = world.thread("upload-17");
  private final Object latch = new Object();

  @Test
  void aWaitUnderWayIsIncluded() {
    world.pass(5 * MILLIS);
    Scope wait = Waits.blocks(thread, ThreadState.WAIT_LATCH, latch);
    world.pass(20 * MILLIS);
    assertThat(world.nanosIn("upload-", ThreadState.WAIT_LATCH)).isEqualTo(20 * MILLIS);

    wait.close();
    world.pass(MILLIS);
    assertThat(world.nanosIn("upload-", ThreadState.WAIT_LATCH)).isEqualTo(20 * MILLIS);
    assertThat(world.nanosIn("upload-", ThreadState.WORK_SERIAL)).isEqualTo(6 * MILLIS);
  }

  @Test
  void anInnerWaitIsPartOfTheOuterOne() {
    Waits.mayBlock(thread, ThreadState.WAIT_SEMAPHORE, latch);

    assertThat(Waits.blocks(thread, ThreadState.WAIT_PARK, new Object())).isNull();
    assertThat(world.ompt.getState(thread.thread))
        .isEqualTo(new StateInfo(ThreadState.WAIT_SEMAPHORE, world.ompt.waitIdOf(latch)));
  }

  @Test
  void denseWaitsThatNeverBlockStillAddUp() {
    SplittableRandom random = new SplittableRandom(7);
    long waited = 0;
    long worked = 0;
    for (int i = 0; i < 4_000_000; i++) {
      long waiting = random.nextLong(6_000);
      long working = random.nextLong(2_000);
      Scope wait = Waits.mayBlock(thread, ThreadState.WAIT_LATCH, latch);
      world.pass(waiting);
      wait.close();
      world.pass(working);
      waited += waiting;
      worked += working;
    }

    long seen = world.nanosIn("upload-", ThreadState.WAIT_LATCH);
    assertThat(seen).isCloseTo(waited, withinPercentage(3));
    assertThat(seen + world.nanosIn("upload-", ThreadState.WORK_SERIAL))
        .isCloseTo(waited + worked, withinPercentage(0.1));
  }

  @Test
  void denseWaitsAskForNoQuickTicksAndATickInOneShortensNoOther() {
    for (int i = 0; i < 100_000; i++) {
      Waits.mayBlock(thread, ThreadState.WAIT_LATCH, latch).close();
      world.pass(1_000);
    }
    assertThat(world.model.clock.startQuickTicksIfWanted()).isFalse();
    Wait untimed;
    do {
      thread.unwindTo(0);
      untimed = (Wait) Waits.mayBlock(thread, ThreadState.WAIT_LATCH, latch);
    } while (untimed.isTimed());
    world.pass(1_000);
    world.model.clock.tick();
    untimed.close();

    Scope blocked = Waits.blocks(thread, ThreadState.WAIT_SEMAPHORE, latch);
    world.pass(2 * MILLIS);
    blocked.close();

    assertThat(world.nanosIn("upload-", ThreadState.WAIT_SEMAPHORE)).isEqualTo(2 * MILLIS);
  }

  @Test
  void aWaitThatNoHookSeesIsSampledAndNoCounterFalls() {
    world.pass(30 * MILLIS);
    assertThat(world.nanosIn("upload-", ThreadState.WORK_SERIAL)).isEqualTo(30 * MILLIS);
    world.blocked.put(thread.thread, ThreadState.WAIT_CRITICAL);
    world.accountant.trySample(List.of(thread), 20 * MILLIS);

    assertThat(world.ompt.getState(thread.thread).state()).isEqualTo(ThreadState.WAIT_CRITICAL);
    assertThat(world.nanosIn("upload-", ThreadState.WAIT_CRITICAL)).isEqualTo(20 * MILLIS);
    assertThat(world.nanosIn("upload-", ThreadState.WORK_SERIAL)).isEqualTo(30 * MILLIS);
    world.pass(50 * MILLIS);
    assertThat(world.nanosIn("upload-", ThreadState.WORK_SERIAL)).isEqualTo(60 * MILLIS);
  }

  @Test
  void whatAFailedHookLeftOpenIsNotSeenAndIsClosedByTheNext() {
    Waits.blocks(thread, ThreadState.WAIT_LATCH, latch);
    thread.busy = true;
    thread.depthBeforeFault = 0;

    assertThat(world.ompt.getState(thread.thread).state()).isEqualTo(ThreadState.WORK_SERIAL);
    assertThat(thread.resume()).isSameAs(thread);
    assertThat(thread.top.depth).isZero();
  }

  @Test
  void groupsHoldNoCounterAndNoIdentityHash() {
    assertThat(ThreadNames.groupOf("qtp1234-56-acceptor-0@5e2de80c-Connector", false))
        .isEqualTo("qtp--acceptor-@-Connector");
    assertThat(ThreadNames.groupOf("feed-3f2504e0-4f89-41d3-9a0c-0305e82c3301", false))
        .isEqualTo("feed-----");
    assertThat(ThreadNames.groupOf("", true)).isEqualTo("virtual");
    assertThat(ThreadNames.groupOf("42", false)).isEqualTo("unnamed");
  }
}
