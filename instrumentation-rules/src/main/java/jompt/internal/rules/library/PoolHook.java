package jompt.internal.rules.library;

import java.util.ArrayList;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.pools.PoolTasks;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** A place where a pool's tasks or workers come and go. */
public final class PoolHook extends LibraryHook {
  private final LibraryPool described;
  private final LibraryPool[] pools;

  /**
   * The subject may be any of the library's {@code pools}, as a lone event loop stands in for a
   * group.
   */
  public PoolHook(Plan plan, LibraryPool described, LibraryPool[] pools) {
    super(plan);
    this.described = described;
    this.pools = pools;
  }

  @Override
  @DontInline
  @Nullable Object begin(
      ThreadRecord thread, @Nullable Object executor, @Nullable Object task, long number) {
    PoolRecord pool = executor == null ? null : recordOf(thread, executor);
    if (pool == null) {
      return null;
    }
    switch (role) {
      case SUBMITS -> {
        if (task != null && counts(thread, task)) {
          PoolTasks.submit(thread, pool, task);
          return pool;
        }
      }
      case RUNS -> {
        return runs(thread, pool, task);
      }
      case RUNS_DIRECTLY -> {
        return runsDirectly(thread, pool, task);
      }
      case FETCHES -> {
        join(thread, pool);
        endFetchedRun(thread, false);
        Waits.beginPoll(thread);
        return pool;
      }
      case BEGINS -> {
        join(thread, pool);
        beginFetchedRun(thread, pool, task);
      }
      case JOINS -> join(thread, pool);
      case LEAVES -> endFetchedRun(thread, true);
      case REJECTS -> discard(thread, pool, task, Outcome.REJECTED);
      case CANCELS -> cancel(thread, pool, task);
      case ENDS -> pool.end(thread);
      default -> {
        // A new pool only needs its record.
      }
    }
    return null;
  }

  @Override
  @DontInline
  void end(ThreadRecord thread, Object token, @Nullable Object task, @Nullable Throwable thrown) {
    if (role == Statement.Role.SUBMITS) {
      discard(thread, (PoolRecord) token, task, Outcome.REJECTED);
    } else if (role == Statement.Role.FETCHES) {
      Waits.endPoll(thread);
      beginFetchedRun(thread, (PoolRecord) token, task);
    } else {
      // A path may lead nowhere once the task has run.
      PoolTasks.end(thread, token, task != null ? task : ENTERED, thrown);
    }
  }

  private @Nullable PoolRecord recordOf(ThreadRecord thread, Object executor) {
    for (LibraryPool reader : pools) {
      if (reader.describes(executor)) {
        if (thread.pool == null && role != Statement.Role.POOL && role != Statement.Role.SUBMITS) {
          // Of a pool that was made before the agent came, a worker's stack says nothing.
          thread.model.pools.recordOf(executor, null, reader);
        }
        return thread.model.pools.watched(thread, executor, reader);
      }
    }
    return null;
  }

  private boolean counts(ThreadRecord thread, Object task) {
    return thread.model.counts && !described.isOwnTask(task);
  }

  /** A thread that another kind of pool has lent, such as one of the JDK's, stays that pool's. */
  @SuppressWarnings("ReferenceEquality")
  private void join(ThreadRecord thread, PoolRecord pool) {
    if (thread.pool == pool) {
      return;
    }
    LibraryNotes notes = LibraryNotes.of(thread);
    if (thread.pool == null ? !described.borrowsThreads : notes.employer == pools) {
      notes.employer = pools;
      thread.join(pool);
    }
  }

  private @Nullable Object runs(ThreadRecord thread, PoolRecord pool, @Nullable Object task) {
    join(thread, pool);
    LibraryNotes notes = LibraryNotes.of(thread);
    notes.inWovenLoop = true;
    if (task != null && task == notes.fetchedTask) {
      Object token = notes.fetchedToken;
      notes.fetchedTask = null;
      notes.fetchedToken = null;
      return token;
    }
    return task != null && counts(thread, task) ? PoolTasks.begin(thread, pool, task) : null;
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Object runsDirectly(
      ThreadRecord thread, PoolRecord pool, @Nullable Object task) {
    if (thread.pool != pool || task == null || !counts(thread, task)) {
      return null;
    }
    return PoolTasks.beginDirectly(
        thread, pool, task, PoolTasks.submitDirectly(thread, pool, task));
  }

  /**
   * A worker that was in its loop before the agent came runs old code, but fetches with the new.
   */
  private void beginFetchedRun(ThreadRecord thread, PoolRecord pool, @Nullable Object task) {
    LibraryNotes notes = LibraryNotes.of(thread);
    if (!notes.inWovenLoop && notes.fetchedTask == null && task != null && counts(thread, task)) {
      notes.fetchedTask = task;
      notes.fetchedToken = PoolTasks.begin(thread, pool, task);
    }
  }

  private static void endFetchedRun(ThreadRecord thread, boolean threw) {
    LibraryNotes notes = LibraryNotes.of(thread);
    Object task = notes.fetchedTask;
    Object token = notes.fetchedToken;
    if (task == null) {
      return;
    }
    notes.fetchedTask = null;
    notes.fetchedToken = null;
    if (token != null && threw) {
      TaskRuns.end(thread, token, Outcome.FAILED);
    } else if (token != null) {
      PoolTasks.end(thread, token, task, null);
    }
  }

  private void cancel(ThreadRecord thread, PoolRecord pool, @Nullable Object tasks) {
    if (tasks != null && tasks.getClass() == ArrayList.class) {
      for (Object task : (ArrayList<?>) tasks) {
        discard(thread, pool, task, Outcome.CANCELLED);
      }
    } else {
      discard(thread, pool, tasks, Outcome.CANCELLED);
    }
  }

  private void discard(
      ThreadRecord thread, PoolRecord pool, @Nullable Object task, Outcome outcome) {
    if (task != null && counts(thread, task)) {
      PoolTasks.discard(thread, pool, task, outcome);
    }
  }
}
