package jompt.internal.tools.diagnosis.hangs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.PoolView.Capacity;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;
import org.junit.jupiter.api.Test;

/** What may count as a proof. Each test changes one thing in a hang that is otherwise proven. */
class HangsTest {
  private static final long POOL = 100;
  private static final WaitSnapshot.Jvm QUIET_JVM = new WaitSnapshot.Jvm(-1, false, 0);
  private static final ThreadView RUNNING = thread(9, WaitView.NONE);
  private static final ThreadView FIRST = thread(1, lockOf(2));
  private static final ThreadView SECOND = thread(2, lockOf(1));
  private static final ThreadView AWAITS_POOL =
      thread(1, waitFor(WaitKind.FUTURE, Need.ofPool(true, POOL)));
  private static final ThreadView AWAITS_LATCH = thread(1, waitFor(WaitKind.LATCH));

  @Test
  void provesACycleAndTellsItsChain() {
    WaitSnapshot hung = snapshot(FIRST, SECOND, thread(3, lockOf(1)), RUNNING);

    assertThat(Hangs.between(hung, hung))
        .singleElement()
        .extracting(diagnosis -> diagnosis.finding().message())
        .isEqualTo(
            "\"t1\" waits for a Lock, which \"t2\" holds. \"t2\" waits for a Lock, which \"t1\" holds."
                + " This cannot end by itself. \"t3\" is held up too.");
    assertThat(verdicts(hung, hung)).containsExactly("lock_deadlock proven");
  }

  @Test
  void aTimedWaitIsNoProof() {
    WaitView timed = new WaitView(WaitKind.LOCK, null, 0, true, true, lockOf(1).needs());
    WaitSnapshot hung = snapshot(FIRST, thread(2, timed));

    assertThat(verdicts(hung, hung)).containsExactly("lock_deadlock suspected");
  }

  @Test
  void anInferredNeedIsNoProof() {
    ThreadView guessed = thread(2, waitFor(WaitKind.FUTURE, Need.ofThread(Role.RUNNER, false, 1)));
    WaitSnapshot hung = snapshot(FIRST, guessed, RUNNING);

    assertThat(verdicts(hung, hung)).containsExactly("lock_deadlock suspected");
  }

  @Test
  void aThreadThatHasStartedAnotherWaitIsNotStuck() {
    WaitView next = new WaitView(WaitKind.LOCK, null, 1, false, true, lockOf(1).needs());

    assertThat(verdicts(snapshot(FIRST, SECOND), snapshot(FIRST, thread(2, next)))).isEmpty();
  }

  @Test
  void aThreadThatHasBeenReleasedIsNotStuck() {
    WaitView released = new WaitView(WaitKind.LOCK, null, 0, false, false, lockOf(1).needs());
    WaitSnapshot waking = snapshot(FIRST, thread(2, released));

    assertThat(verdicts(waking, waking)).isEmpty();
  }

  @Test
  void anOwnerThatHasChangedIsNoPartOfACycle() {
    assertThat(
            verdicts(
                snapshot(FIRST, thread(2, lockOf(9)), RUNNING), snapshot(FIRST, SECOND, RUNNING)))
        .isEmpty();
  }

  @Test
  void anOwnerThatWasNotSeenMayBeRunning() {
    assertThat(verdicts(snapshot(FIRST), snapshot(FIRST))).isEmpty();
  }

  @Test
  void aPoolStarvesForCertainOnlyIfNoThreadCanRun() {
    assertThat(poolVerdicts(Capacity.FULL, List.of(1L), AWAITS_POOL))
        .containsExactly("pool_starvation proven");
    assertThat(poolVerdicts(Capacity.FULL, List.of(1L), AWAITS_POOL, RUNNING))
        .as("a thread that runs may complete the future")
        .containsExactly("pool_starvation suspected");
    assertThat(poolVerdicts(Capacity.FULL_FOR_NOW, List.of(1L), AWAITS_POOL, RUNNING))
        .containsExactly("pool_starvation suspected");
    assertThat(poolVerdicts(Capacity.SPARE, List.of(1L), AWAITS_POOL, RUNNING)).isEmpty();
  }

  @Test
  void oneWorkerThatRunsIsEnough() {
    assertThat(poolVerdicts(Capacity.FULL, List.of(1L, 9L), AWAITS_POOL, RUNNING)).isEmpty();
  }

  @Test
  void aLatchIsPartOfAProofOnlyIfNoThreadIsLeftToOpenIt() {
    ThreadView sleeper = thread(9, new WaitView(WaitKind.SLEEP, null, 0, true, true, List.of()));
    ThreadView reader = thread(9, waitFor(WaitKind.IO));

    assertThat(poolVerdicts(Capacity.FULL, List.of(1L), AWAITS_LATCH))
        .containsExactly("pool_starvation proven");
    for (ThreadView other : List.of(RUNNING, sleeper, reader)) {
      assertThat(poolVerdicts(Capacity.FULL, List.of(1L), AWAITS_LATCH, other))
          .containsExactly("blocked_workers suspected");
    }
  }

  @Test
  void threadsThatCouldNotBeSeenMayBeRunning() {
    WaitSnapshot whole = snapshot(AWAITS_LATCH, SECOND);
    WaitSnapshot partial = snapshot(whole.threads(), List.of(), QUIET_JVM, false);

    assertThat(verdicts(whole, whole)).containsExactly("lock_deadlock proven");
    assertThat(verdicts(partial, partial)).containsExactly("stuck_holder suspected");
  }

  @Test
  void theUsualWaysToKeepAServerAliveAreNoFindings() {
    WaitSnapshot idle =
        snapshot(
            AWAITS_LATCH,
            thread(2, waitFor(WaitKind.JOIN, Need.ofThread(Role.JOINED, true, 1))),
            thread(3, waitFor(WaitKind.JOIN, Need.ofThread(Role.JOINED, true, 3))),
            thread(4, waitFor(WaitKind.IDLE)));

    assertThat(verdicts(idle, idle)).isEmpty();
  }

  @Test
  void aKeepAliveOrAVirtualThreadThatRanBreaksAStandstill() {
    ThreadView leavesSoon = thread(9, new WaitView(WaitKind.IDLE, null, 0, true, true, List.of()));
    assertThat(poolVerdicts(Capacity.FULL, List.of(1L), AWAITS_POOL, leavesSoon))
        .containsExactly("pool_starvation suspected");
    WaitSnapshot before = snapshot(AWAITS_LATCH, SECOND);
    WaitSnapshot later =
        snapshot(before.threads(), List.of(), new WaitSnapshot.Jvm(-1, false, 1), true);
    assertThat(verdicts(before, later)).noneMatch(verdict -> verdict.endsWith("proven"));
  }

  @Test
  void noThreadThatCanRunIsAFindingUnlessASignalIsAwaited() {
    WaitSnapshot stuck = snapshot(AWAITS_LATCH);
    WaitSnapshot withHook =
        snapshot(stuck.threads(), List.of(), new WaitSnapshot.Jvm(-1, true, 0), true);
    assertThat(verdicts(stuck, stuck)).containsExactly("orphaned_wait suspected");
    assertThat(verdicts(withHook, withHook)).isEmpty();
    assertThat(Hangs.waitsBeside(List.of(), withHook, withHook).get(0))
        .contains("who should end that is not known");
  }

  @Test
  void aFindingWithoutDataNamesNoThread() {
    WaitSnapshot hung = snapshot(FIRST, SECOND, thread(3, lockOf(1)));
    assertThat(Hangs.between(hung, hung).get(0).finding().withoutData().message())
        .startsWith("A thread waits for a Lock, which a thread holds.")
        .doesNotContain("\"");
  }

  private static List<String> poolVerdicts(
      Capacity capacity, List<Long> workers, ThreadView... threads) {
    PoolLoad load =
        new PoolLoad(POOL, Identity.named("p"), workers.size(), workers.size(), 1, 0, false, false);
    List<PoolView> pools = List.of(new PoolView(load, workers, capacity, null, 0, 0));
    WaitSnapshot snapshot = snapshot(List.of(threads), pools, QUIET_JVM, true);
    return verdicts(snapshot, snapshot);
  }

  private static List<String> verdicts(WaitSnapshot before, WaitSnapshot now) {
    return Hangs.between(before, now).stream()
        .map(Diagnosis::finding)
        .map((Finding finding) -> finding.kind() + (finding.proven() ? " proven" : " suspected"))
        .toList();
  }

  private static WaitSnapshot snapshot(ThreadView... threads) {
    return snapshot(List.of(threads), List.of(), QUIET_JVM, true);
  }

  private static WaitSnapshot snapshot(
      List<ThreadView> threads,
      List<PoolView> pools,
      WaitSnapshot.Jvm jvm,
      boolean hasEveryThread) {
    return new WaitSnapshot(threads, pools, List.of(), List.of(), jvm, hasEveryThread, List.of());
  }

  private static ThreadView thread(long id, WaitView wait) {
    return new ThreadView(id, "t" + id, wait);
  }

  private static WaitView lockOf(long owner) {
    return waitFor(WaitKind.LOCK, Need.ofThread(Role.OWNER, true, owner));
  }

  private static WaitView waitFor(WaitKind kind, Need... needs) {
    return new WaitView(kind, new Awaited(1, "Lock", null), 0, false, true, List.of(needs));
  }
}
