package jompt.internal.weaving;

import java.io.Closeable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Consumer;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.barriers.Barriers;
import jompt.internal.model.barriers.Phases;
import jompt.internal.model.locks.Blame;
import jompt.internal.model.locks.LockWait;
import jompt.internal.model.locks.Nestings;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.resources.ResourceWait;
import jompt.internal.model.resources.Resources;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.pools.PoolTasks;
import jompt.ompt.Invoker;
import jompt.ompt.Region;

/**
 * Takes a model of its own through each construct before anything is woven. The JDK classes and
 * variable handles that those paths need are then loaded and linked.
 */
final class Rehearsal {
  private Rehearsal() {}

  static void run(Model model) {
    ThreadRecord thread = model.threads.adopt(Thread.currentThread());
    if (thread == null) {
      return;
    }
    thread.busy = true;
    List<Consumer<ThreadRecord>> parts =
        List.of(
            Rehearsal::tasks,
            Rehearsal::locks,
            Rehearsal::barriers,
            Rehearsal::resources,
            Rehearsal::failures);
    for (Consumer<ThreadRecord> part : parts) {
      try {
        part.accept(thread);
      } catch (LinkageError ofARuleThatIsOff) {
        // Its hooks are not woven either.
      }
      thread.unwindTo(0);
    }
  }

  private static void tasks(ThreadRecord thread) {
    Object subject = new Object();
    PoolRecord pool = Objects.requireNonNull(thread.model.pools.watched(thread, subject));
    Teams.openForkJoin(thread, Region.Kind.FORK_JOIN, Invoker.RUNTIME, pool, subject);
    PoolTasks.schedule(
        thread, pool, subject, TimeUnit.NANOSECONDS.convert(1, TimeUnit.NANOSECONDS), false);
    TaskRuns.end(
        thread, Objects.requireNonNull(PoolTasks.begin(thread, pool, subject)), Outcome.COMPLETED);
  }

  private static void locks(ThreadRecord thread) {
    Object lock = new Object();
    LockWait wait = Objects.requireNonNull(LockWait.begin(thread, lock));
    wait.blocks();
    wait.finish(true);
    Blame.beforeWaking(thread, wait);
    Nestings.request(thread, lock, false);
    Nestings.request(thread, thread, false);
  }

  private static void barriers(ThreadRecord thread) {
    BarrierRecord barrier =
        BarrierRecord.create(thread, new Object(), "phaser", false, new Phases.Counted());
    Barriers.joinTeam(thread, barrier, 1);
    Barriers.arrive(thread, barrier, 0, 1, false);
    Barriers.await(thread, barrier, 0, true).blocks();
    Barriers.advance(thread, barrier, 0);
  }

  private static void resources(ThreadRecord thread) {
    Object resource = new Object();
    ResourceWait wait = Objects.requireNonNull(Resources.beginTake(thread, resource, () -> ""));
    wait.blocks();
    wait.finish(resource);
    Resources.giveBack(thread, resource, resource);
  }

  private static void failures(ThreadRecord thread) {
    Results.threadDies(thread, thread, new RejectedExecutionException(""));
    thread.model.tools.warnings().add("");
    // A walk asks these of the application's frames, and this stack may have none.
    List<Class<?>> unused =
        List.of(Closeable.class, Lock.class, ReadWriteLock.class, Executor.class, Method.class);
  }
}
