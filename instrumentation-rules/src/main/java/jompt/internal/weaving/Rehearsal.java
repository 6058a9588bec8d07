package jompt.internal.weaving;

import java.util.Objects;
import jompt.internal.model.Model;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.barriers.Barriers;
import jompt.internal.model.locks.Blame;
import jompt.internal.model.locks.LockWait;
import jompt.internal.model.locks.Nestings;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.pools.PoolTasks;
import jompt.ompt.Invoker;
import jompt.ompt.Region;

/**
 * Takes a model of its own through a region, a task, a contended lock and a barrier before anything
 * is woven. The JDK classes and variable handles that those paths need are then loaded and linked.
 */
final class Rehearsal {
  private Rehearsal() {}

  static void run(Model model) {
    ThreadRecord thread = model.threads.adopt(Thread.currentThread());
    Object subject = new Object();
    PoolRecord pool = thread == null ? null : model.pools.watched(thread, subject);
    if (thread == null || pool == null) {
      return;
    }
    thread.busy = true;
    Teams.openForkJoin(thread, Region.Kind.FORK_JOIN, Invoker.RUNTIME, pool, subject);
    PoolTasks.submit(thread, pool, subject);
    TaskRuns.end(
        thread, Objects.requireNonNull(PoolTasks.begin(thread, pool, subject)), Outcome.COMPLETED);
    thread.unwindTo(0);
    Object lock = new Object();
    LockWait wait = Objects.requireNonNull(LockWait.begin(thread, lock));
    wait.blocks();
    wait.finish(true);
    Blame.beforeWaking(thread, wait);
    Nestings.request(thread, lock, false);
    Nestings.request(thread, subject, false);
    BarrierRecord barrier = BarrierRecord.create(thread, new Object(), "phaser", false, null);
    Barriers.joinTeam(thread, barrier, 1);
    Barriers.arrive(thread, barrier, 0, 1, false);
    Barriers.await(thread, barrier, 0, true).blocks();
    Barriers.advance(thread, barrier, 0);
    model.tools.warnings().add("");
    thread.unwindTo(0);
  }
}
