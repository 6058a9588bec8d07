package jompt.internal.rules.threads;

import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.bridge.HeapBudget;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.pools.PoolTasks;
import jompt.internal.rules.pools.ThreadPerTaskRule;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * A thread's start and end, platform or virtual, and the task that it may be started for. No hook
 * is inlined, since that would enlarge a frame that every parked virtual thread keeps on the heap.
 */
@Rule(name = "thread", target = "java.lang.Thread")
public final class ThreadRule {
  private static final String VIRTUAL = "java.lang.VirtualThread";

  private ThreadRule() {}

  /** It takes no record: a thread that only starts another has not met a modelled construct. */
  @Before(method = "start", call = "start0")
  @Before(in = VIRTUAL, method = "start/1", call = "inheritScopedValueBindings", since = 21)
  @DontInline
  public static void starts(@This Thread started) {
    Model model = Running.model();
    ThreadRecord child = model == null ? null : model.threads.adopt(started);
    ThreadRecord parent = model == null ? null : model.threads.find(Thread.currentThread());
    if (child != null && child.virtual) {
      child.time.sleepUntilFirstRun();
    }
    if (model != null && JdkThreads.isVirtual(started) && !model.crowdPace.isOver()) {
      pace(model, child != null);
    }
    if (child == null || parent == null) {
      return;
    }
    if (parent.own) {
      parent.model.threads.hide(started);
    } else if (parent.notes instanceof Notes notes && notes.spawnedTask != null && !child.hidden) {
      handOver(notes, child);
    }
  }

  /** A virtual starter would only yield to other virtual threads, and keep its carrier busy. */
  @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on it but how soon the JIT runs.
  private static void pace(Model model, boolean isWatched) {
    if (model.crowdPace.asksToYield(model.threads.virtualCount(), isWatched, HeapBudget.free())
        && !JdkThreads.isVirtual(Thread.currentThread())) {
      Thread.yield();
    }
  }

  @DontInline
  private static void handOver(Notes notes, ThreadRecord child) {
    Object task = notes.spawnedTask;
    PoolRecord pool = notes.spawningPool;
    notes.spawnedTask = null;
    ThreadRecord parent = Hooks.enter();
    if (parent == null) {
      return;
    }
    try {
      if (task != null && pool != null && child.pool == null) {
        child.join(pool);
        if (parent.model.counts) {
          child.ownTask = new Spawned(task, PoolTasks.submitDirectly(parent, pool, task));
        }
      }
    } finally {
      parent.busy = false;
    }
  }

  /** A task on its way to its own thread, with its submission unless the task has that. */
  private record Spawned(Object task, @Nullable Object submission) {}

  @After(method = "start", call = "start0")
  public static void started(@This Thread started, @Thrown @Nullable Throwable failure) {
    if (failure != null) {
      ends(started);
    }
  }

  @Before(method = "run", needs = Needs.COUNTS)
  @Before(in = VIRTUAL, method = "run/1", call = "runWith", since = 21)
  @DontInline
  public static @Nullable Boolean runs() {
    ThreadRecord known = Hooks.find();
    if (known == null) {
      return null;
    }
    // Until now a virtual thread has only waited for a carrier, as a task does in a queue.
    known.time.wake();
    boolean hasBegun = known.ownTask instanceof Spawned own && beginOwnTask(known, own);
    return hasBegun ? true : null;
  }

  @DontInline
  private static boolean beginOwnTask(ThreadRecord known, Spawned own) {
    PoolRecord pool = known.pool;
    if (pool == null || Hooks.enter() == null) {
      return false;
    }
    try {
      known.ownTask = null;
      Object token = PoolTasks.beginDirectly(known, pool, own.task, own.submission);
      known.ownTask = token == null ? null : own.task;
      return known.ownTask != null;
    } finally {
      known.busy = false;
    }
  }

  /** The frames keep no scope, so that a parked thread's record can be folded. */
  @After(of = "runs")
  public static void ran(ThreadRecord thread, @Thrown @Nullable Throwable thrown) {
    Object task = thread.ownTask;
    thread.ownTask = null;
    Scope lowest = thread.top;
    while (lowest.depth > 1) {
      lowest = Objects.requireNonNull(lowest.parent);
    }
    if (task != null && lowest.depth == 1) {
      PoolTasks.end(thread, lowest, task, thrown);
    }
  }

  @After(method = "exit")
  @After(in = VIRTUAL, method = "run/1", since = 21)
  @DontInline
  public static void ends(@This Thread ended) {
    Model model = Running.model();
    if (model == null) {
      return;
    }
    if (model.counts && ended == Thread.currentThread() && JdkThreads.isVirtual(ended)) {
      ThreadRecord known = model.threads.find(ended);
      if (known == null || known.pool == null) {
        ThreadPerTaskRule.countUnwatched(model, ended);
      }
    }
    model.threads.exit(ended);
  }

  @Before(method = "dispatchUncaughtException", needs = Needs.COUNTS)
  public static void dies(ThreadRecord thread, @Arg(0) Throwable failure) {
    Object body = JdkThreads.bodyOf(thread.thread);
    Results.threadDies(thread, body != null ? body : thread.thread, failure);
  }

  @Before(method = "join")
  public static @Nullable Scope joins(ThreadRecord thread, @This Thread joined) {
    return Waits.blocks(thread, ThreadState.WAIT_TASKWAIT, joined);
  }
}
