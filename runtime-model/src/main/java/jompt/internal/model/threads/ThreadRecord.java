package jompt.internal.model.threads;

import java.lang.invoke.VarHandle;
import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Ledger;
import jompt.internal.model.counters.Sampler;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.sites.ThreadNames;
import jompt.ompt.Pool;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * What the model knows about one thread.
 *
 * <p>Only the thread itself writes here, and only while {@link #busy}; its starter does before it
 * runs, and the agent's thread does once it is dead or the model has stopped. Others read {@link
 * #top()} and the {@link StateTime}.
 */
public final class ThreadRecord extends SiteKeeper {
  static final int SOUND = Integer.MAX_VALUE;

  private static final int ID_BLOCK = 64;
  private static final long DOUBT_NANOS = 60_000_000_000L;

  public final Model model;
  public final Clock clock;
  public final Thread thread;
  public final long id;
  public final boolean virtual;
  public final StateTime time;
  public final Sampler submitSampler;
  public final Sampler runSampler;
  public final Sampler waitSampler;

  /** True inside a hook, so that what hooks and tools do causes no events. Woven code clears it. */
  public boolean busy;

  /**
   * After a hook has thrown, the depth that the stack had before it; otherwise {@link #SOUND}.
   * Woven code sets it with no call, since the stack may be full, and leaves the thread busy. The
   * next hook closes whatever the failed one left open.
   */
  public int depthBeforeFault = SOUND;

  /** When a hook last failed. The scope that it would have opened may be missing for a while. */
  private long lastFailure = Long.MIN_VALUE / 2;

  /** Whether the thread, or the task that it runs, is not the application's. */
  public boolean hidden;

  /** Whether the thread is the agent's or a tool's, as those that it starts will be. */
  public boolean own;

  /** The innermost scope. Other threads must use {@link #top()}. */
  public Scope top;

  public @Nullable PoolRecord pool;
  public int indexInPool;

  /** The id of the region that the last hook has handed to tools. See {@link RegionRecord}. */
  public volatile long pinned;

  /** The index that the region which last admitted this thread has given it. */
  public int joiningIndex;

  // What the layers above keep about this thread.
  public @Nullable ThreadPart tasks;
  public @Nullable ThreadPart locks;
  public @Nullable ThreadPart lastArrival;
  public @Nullable ThreadPart lastHold;
  public @Nullable ThreadPart lastRegion;

  /** What untimed runs share until the thread's scopes change. */
  public @Nullable ThreadPart batch;

  // Two waits that most often end within nanoseconds. Unless tasks are tracked, they get a scope
  // only if the thread goes on to block.

  /** Whether a worker is looking into its pool's queue. */
  public boolean polling;

  /** Whether a party is spinning at the barrier of its {@link #lastArrival}. */
  public boolean spinning;

  /** Whether the thread is in a call on a file or a pipe. A sample takes that for a wait. */
  public boolean inFileCall;

  /** Whether a thread may come to wait for this one, and ask what became of it. */
  public boolean mayBeMissed;

  /** The future that the running async stage will complete. */
  public @Nullable Object runningFuture;

  /** The task that this thread was started for, until that ends. */
  public @Nullable Object ownTask;

  /** Whether the hook under way is the last before the thread parks. */
  public boolean parksNext;

  /** What the rules remember about this thread from one hook to the next. */
  public @Nullable ThreadPart notes;

  // Written by the agent's thread, which samples the waits that no hook sees.
  public long lastSeenRunning;
  public long lastSeenBlocked;

  /** Until then the thread runs no hook: another thread may be deciding whether it is watched. */
  volatile boolean classified;

  boolean begun;
  boolean ended;
  private final boolean wasRunningWhenMet;
  private final RootScope root;
  private @Nullable Ledger ledger;
  private int moves;
  private long nextId;
  private long idLimit;

  @SuppressWarnings(
      "NullAway") // The root scope and the state time only store the reference to this.
  @DontInline
  ThreadRecord(Model model, Thread thread, long rootTaskId) {
    super(model.demand.threadSlots(), model.callbacks);
    this.model = model;
    this.clock = model.clock;

    this.thread = thread;
    this.id = model.platform.idOf(thread);
    this.virtual = model.platform.isVirtual(thread);
    this.wasRunningWhenMet = thread.isAlive();
    // A virtual thread is too short-lived to learn a rate.
    submitSampler = virtual || model.timesAllTasks ? Sampler.ALWAYS : Sampler.ofTasks();
    runSampler = virtual || model.timesAllTasks ? Sampler.ALWAYS : Sampler.ofTasks();
    waitSampler = virtual ? Sampler.ALWAYS : Sampler.ofWaits();
    root = new RootScope(this, TaskRecord.initial(model, rootTaskId));
    top = root;
    time = new StateTime(this, root, clock.now());
  }

  /** Returns the innermost scope, to any thread. */
  public Scope top() {
    Scope scope = top;
    VarHandle.acquireFence();
    while (scope.depth > depthBeforeFault && scope.parent != null) {
      scope = scope.parent;
    }
    return scope;
  }

  /** Starts the hook that ends what an earlier one began. Returns null if the model has stopped. */
  @ForceInline
  public @Nullable ThreadRecord resume() {
    if (busy) {
      return recover();
    }
    busy = true;
    if (model.stopped) {
      busy = false;
      return null;
    }
    return this;
  }

  /** Returns this record, now sound, if it is busy only because a hook has thrown. */
  @DontInline
  @Nullable ThreadRecord recover() {
    int depth = depthBeforeFault;
    if (depth == SOUND || model.stopped) {
      return null;
    }
    depthBeforeFault = SOUND;
    lastFailure = clock.coarse();
    boolean recovered = false;
    try {
      inMutexEvent = false;
      polling = false;
      spinning = false;
      unwindTo(depth);
      recovered = true;
    } finally {
      depthBeforeFault = recovered ? SOUND : depth;
    }
    return this;
  }

  /**
   * Returns whether a failed hook may have left the thread without a scope that it should be in.
   */
  public boolean mayLackScope() {
    return clock.coarse() - lastFailure < DOUBT_NANOS;
  }

  /** Returns whether a hook under way may hand a region to tools. Any thread may ask. */
  public boolean isInHookThatPins(long region) {
    return pinned == region && busy && depthBeforeFault == SOUND && !ended;
  }

  /** Returns whether what the thread does now is the agent's or a tool's doing. */
  public boolean isMuted() {
    return hidden || (busy && depthBeforeFault == SOUND);
  }

  /** Returns whether the thread is in a wait, even one that has no scope yet. */
  public boolean isInAnyWait() {
    return top instanceof Wait || polling || spinning;
  }

  /** Counts changes of the top, so that a reader can tell that it has left and come back. */
  public int moves() {
    VarHandle.acquireFence();
    int count = moves;
    VarHandle.acquireFence();
    return count;
  }

  /** Counts as a move something that changes no scope, but shows that the thread is not asleep. */
  public void stir() {
    moves++;
  }

  /** Opens a scope that was made on the current top. */
  public <S extends Scope> S push(S scope) {
    moveTo(scope);
    scope.begin();
    if (scope instanceof Wait wait) {
      wait.resume();
    }
    return scope;
  }

  /** Puts back a scope that has begun in an earlier record of this thread. */
  public <S extends Scope> S restore(S scope) {
    top = scope;
    return scope;
  }

  /** Makes a new record that of a thread which is under way. */
  void restore(@Nullable PoolRecord own, int index, int movesSoFar) {
    pool = own;
    indexInPool = index;
    moves = movesSoFar;
    if (own != null) {
      root.becomeWorker();
    }
    begun = true;
    classified = true;
  }

  /** Returns whether this record has nothing but its scopes that a {@link Sleeper} would lose. */
  boolean isPlain() {
    return isDispensable(tasks)
        && isDispensable(locks)
        && isDispensable(notes)
        && lastArrival == null
        && lastHold == null
        && runningFuture == null
        && time.group() != null
        && !inFileCall
        && !mayLackScope();
  }

  private static boolean isDispensable(@Nullable ThreadPart part) {
    return part == null || part.isDispensable();
  }

  /** Closes every scope deeper than {@code depth}. */
  public void unwindTo(int depth) {
    for (Scope scope = top; scope.depth > depth && scope.parent != null; scope = top) {
      moveTo(scope.parent);
      scope.end();
    }
    if (top instanceof Wait wait) {
      wait.resume();
    }
  }

  private void moveTo(Scope next) {
    if (top instanceof Wait wait) {
      wait.suspend();
    }
    moves++;
    VarHandle.releaseFence();
    top = next;
    batch = null;
    time.follow(next);
  }

  @Override
  public Ledger ledger() {
    if (virtual) {
      return model.threads.currentCarrier().ledger();
    }
    if (ledger == null) {
      ledger = model.totals.openLedger();
    }
    return ledger;
  }

  /** Returns a unique id, without touching memory that threads share. */
  public long newId() {
    if (nextId == idLimit) {
      nextId = model.reserveIds(ID_BLOCK);
      idLimit = nextId + ID_BLOCK;
    }
    return nextId++;
  }

  /** Makes this thread a worker of a pool, and of no other. */
  @DontInline
  public void join(PoolRecord joined) {
    if (pool != null) {
      pool.returnWorkerIndex(indexInPool);
    }
    Series group = joined.groupIfNamed();
    time.regroup(
        joined.hidden
            ? null
            : group != null ? group : joined.groupWithWorker(ThreadNames.poolOf(nameAsCode())));
    indexInPool = joined.takeWorkerIndex();

    root.becomeWorker();
    pool = joined;
    if (hidden && !joined.hidden && thread == Thread.currentThread() && classified) {
      begin();
    }
    hidden = joined.hidden;
    own = false;
  }

  /** Returns whether this is one of a fork/join pool's own workers. */
  public boolean forksInto(PoolRecord other) {
    return pool == other && thread instanceof ForkJoinWorkerThread;
  }

  /** Returns the start of the thread's name now, or its group's if it has none. */
  public String name() {
    String name = thread.getName();
    return name.isEmpty() ? group() : ThreadNames.cut(name);
  }

  String nameAsCode() {
    return ThreadNames.codeIn(thread.getName(), wasRunningWhenMet);
  }

  /** Returns how many tasks have ended on this platform thread. Any thread may ask. */
  public long tasksRun() {
    Ledger own = ledger;
    return own == null ? 0 : own.tasksRun();
  }

  /** Returns the size of the league that the root task is in. */
  public int leagueSize() {
    return pool == null ? 1 : Math.max(pool.parallelism(), indexInPool + 1);
  }

  /** Reports the thread's begin, unless it has been reported. */
  @DontInline
  public void begin() {
    if (begun) {
      return;
    }
    begun = true;
    root.begin();
  }

  @DontInline
  void end() {
    unwindTo(0);
    if (begun) {
      root.end();
    }
    time.settle();
    if (tasks != null) {
      tasks.threadEnds(this);
    }
    if (pool != null) {
      pool.returnWorkerIndex(indexInPool);
    }
    if (mayBeMissed) {
      model.fates.ended(id, name());
    }
    if (ledger != null) {
      ledger.close();
    }
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Thread javaThread() {
    return thread;
  }

  @Override
  public boolean isVirtual() {
    return virtual;
  }

  @Override
  public @Nullable Pool pool() {
    return pool;
  }

  @Override
  public String group() {
    Series group = time.group();
    return group == null ? "jompt" : group.label;
  }

  @Override
  Site taskSite() {
    return top.task.site();
  }
}
