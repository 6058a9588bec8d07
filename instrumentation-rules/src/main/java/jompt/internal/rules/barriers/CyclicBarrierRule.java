package jompt.internal.rules.barriers;

import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.barriers.BarrierWait;
import jompt.internal.model.barriers.Barriers;
import jompt.internal.model.barriers.Phases;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import org.jspecify.annotations.Nullable;

/** A {@code CyclicBarrier}. Its inner lock and condition are part of the one wait. */
@Rule(name = "cyclic_barrier", target = "java.util.concurrent.CyclicBarrier")
public final class CyclicBarrierRule {
  private CyclicBarrierRule() {}

  @After(method = "<init>/2", needs = Needs.COUNTS)
  public static void created(
      ThreadRecord thread, @This Object barrier, @Field("lock") Object lock) {
    thread.model.objects.created(barrier);
    thread.model.objects.markInternal(thread.model.platform.identityOf(lock));
  }

  @Before(method = "dowait")
  public static @Nullable BarrierWait awaits(
      ThreadRecord thread,
      @This Object barrier,
      @Field("parties") int parties,
      @Field("count") int missing,
      @Field("barrierCommand") @Nullable Object action) {
    if (thread.top instanceof Wait) {
      return null;
    }
    BarrierRecord record = BarrierRecord.find(thread, barrier);
    if (record == null) {
      record =
          BarrierRecord.create(
              thread, barrier, "cyclic_barrier", action != null, new Phases.Counted());
    }
    if (Barriers.needsTeam(thread)) {
      Barriers.joinTeam(thread, record, parties);
    }
    int phase = record.phase();
    Barriers.arrive(thread, record, phase, missing, false);
    return Barriers.await(thread, record, phase, true);
  }

  @After(of = "awaits")
  public static void released(ThreadRecord thread, @Entered BarrierWait wait) {
    wait.finish();
  }

  @Before(method = "dowait", call = "run")
  public static @Nullable Scope runsAction(ThreadRecord thread) {
    return thread.top instanceof BarrierWait wait
        ? Barriers.beginAction(thread, wait.barrier)
        : null;
  }

  @Before(method = "dowait", call = "nextGeneration")
  public static void advances(ThreadRecord thread) {
    if (thread.top instanceof BarrierWait wait) {
      Barriers.advance(thread, wait.barrier, wait.barrier.phase());
    }
  }

  @Before(method = "breakBarrier")
  public static void breaks(ThreadRecord thread, @This Object barrier) {
    BarrierRecord record = BarrierRecord.find(thread, barrier);
    if (record != null) {
      Barriers.broken(record);
    }
  }
}
