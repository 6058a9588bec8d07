package jompt.internal.model.inquiry;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.teams.LogicalStacks;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Sleeper;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.ParallelInfo;
import jompt.ompt.Pool;
import jompt.ompt.Site;
import jompt.ompt.StateInfo;
import jompt.ompt.TaskInfo;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.waits.WaitInspector;
import org.jspecify.annotations.Nullable;

/** The public inquiry functions of one run. */
public final class Inquiry implements Ompt {
  private static final StateInfo UNWATCHED = new StateInfo(ThreadState.UNDEFINED, null);

  private final Model model;
  private final Accountant accountant;

  private final Function<Ompt, WaitInspector> inspectors;
  private @Nullable WaitInspector inspector;

  public Inquiry(Model model, Accountant accountant, Function<Ompt, WaitInspector> inspectors) {
    this.inspectors = inspectors;
    this.model = model;
    this.accountant = accountant;
  }

  @Override
  public StateInfo getState(Thread thread) {
    ThreadRecord record = watched(thread);
    return record == null ? UNWATCHED : States.infoOf(record);
  }

  @Override
  public Optional<TaskInfo> getTaskInfo(Thread thread, int level) {
    ThreadRecord record = watched(thread);
    return record == null ? Optional.empty() : Levels.task(record, level);
  }

  @Override
  public Optional<ParallelInfo> getParallelInfo(Thread thread, int level) {
    ThreadRecord record = watched(thread);
    return record == null ? Optional.empty() : Levels.region(record, level);
  }

  @Override
  public Optional<OmptThread> getThreadData(Thread thread) {
    return Optional.ofNullable(watched(thread));
  }

  @Override
  public long getUniqueId() {
    return model.reserveIds(1);
  }

  @Override
  public List<ThreadState> enumerateStates() {
    return List.of(ThreadState.values());
  }

  @Override
  public int controlTool(int command, int modifier, @Nullable Object argument) {
    ThreadRecord caller = model.threads.enterSlowly(Thread.currentThread());
    try {
      return model.callbacks.controlTool(command, modifier, argument);
    } finally {
      if (caller != null) {
        caller.busy = false;
      }
    }
  }

  @Override
  public List<ThreadSnapshot> snapshot() {
    return snapshot(Integer.MAX_VALUE);
  }

  @Override
  public List<ThreadSnapshot> snapshot(int crowd) {
    List<ThreadSnapshot> threads = new ArrayList<>();
    for (ThreadRecord thread : model.threads.all()) {
      if (isWatched(thread)) {
        threads.add(snapshotOf(thread));
      }
    }
    long now = model.clock.now();
    Object awaited = null;
    WaitId waitId = null;
    for (Sleeper sleeper : model.threads.sleepers(crowd)) {
      // A crowd often waits for one thing.
      waitId = sleeper.awaited == awaited ? waitId : model.objects.waitIdOf(sleeper.awaited);
      awaited = sleeper.awaited;
      threads.add(
          new ThreadSnapshot(sleeper, sleeper.state, waitId, Math.max(0, now - sleeper.since)));
    }
    return threads;
  }

  @Override
  public Optional<ThreadSnapshot> snapshotOf(long threadId) {
    ThreadRecord thread = model.threads.read(threadId);
    return thread != null && isWatched(thread) ? Optional.of(snapshotOf(thread)) : Optional.empty();
  }

  private ThreadSnapshot snapshotOf(ThreadRecord thread) {
    StateInfo info = States.infoOf(thread);
    long nanos = Math.max(0, model.clock.now() - stateSince(thread, info));
    return new ThreadSnapshot(thread, info.state(), info.waitId(), nanos);
  }

  @Override
  public long stillNanos() {
    return model.stillNanos;
  }

  private static long stateSince(ThreadRecord thread, StateInfo info) {
    if (thread.top() instanceof Wait wait) {
      long since = wait.isTimed() ? thread.time.since() : wait.untimedSince();
      return wait.changesAt() == Clock.NEVER ? since : Math.max(since, wait.changesAt());
    }
    return info.state().isWork()
        ? Math.max(thread.time.since(), thread.lastSeenBlocked)
        : Math.max(thread.time.since(), thread.lastSeenRunning);
  }

  @Override
  public List<Pool> pools() {
    List<Pool> pools = new ArrayList<>();
    for (PoolRecord pool : model.pools.all()) {
      if (!pool.hasEnded() && pool.executor() != null) {
        pools.add(pool);
      }
    }
    return pools;
  }

  @Override
  public List<Site> logicalStack(Thread thread) {
    ThreadRecord record = watched(thread);
    return record == null
        ? LogicalStacks.framesOf(model, thread, Stacks.NO_BOUNDARY)
        : LogicalStacks.of(record, record.busy);
  }

  @Override
  public List<StackTraceElement> stackOf(Thread thread) {
    return model.probes.stackOf(thread);
  }

  @Override
  public boolean mayPause() {
    return model.probes.mayReadStack(false);
  }

  @Override
  public boolean isSpinning(List<StackTraceElement> stack) {
    return model.probes.isSpinning(stack);
  }

  @Override
  public ExceptionCopy copyOf(Throwable exception) {
    return model.platform.copyOf(exception);
  }

  @Override
  public Identity identityOf(Pool pool) {
    Series group = ((PoolRecord) pool).groupIfNamed();
    return group == null ? Identity.named(pool.name()) : Identities.of(group, model.probes);
  }

  @Override
  public Identity identityOf(OmptThread thread) {
    Series group =
        thread instanceof Sleeper sleeper
            ? sleeper.counters()
            : ((ThreadRecord) thread).time.group();
    return group == null ? Identity.named(thread.group()) : Identities.of(group, model.probes);
  }

  @Override
  public WaitId waitIdOf(Object object) {
    return model.objects.waitIdOf(model.platform.identityOf(object));
  }

  @Override
  public boolean isIdle(Executor executor) {
    Object identity = model.platform.identityOf(executor);
    PoolRecord pool = model.pools.find(identity);
    if (pool == null
        && !(identity instanceof ForkJoinPool || identity instanceof ThreadPoolExecutor)) {
      throw new IllegalArgumentException(
          "not a pool that jompt knows: " + executor.getClass().getName());
    }
    // A worker that takes a task is neither queued nor working for a moment, so look twice.
    for (int look = 0; look < 2; look++) {
      if ((pool != null ? pool.reader : model.platform.readerOf(identity)).queued(identity) > 0
          || (pool != null && hasBusyWorker(pool))) {
        return false;
      }
    }
    return true;
  }

  private boolean hasBusyWorker(PoolRecord pool) {
    for (ThreadRecord thread : model.threads.all()) {
      if (thread.pool == pool
          && (States.of(thread) != ThreadState.IDLE
              || model.platform.blockedState(thread.thread) == null)) {
        return true;
      }
    }
    return model.threads.sleepers().stream().anyMatch(sleeper -> sleeper.pool() == pool);
  }

  @Override
  public Thread newUnwatchedThread(String name, Runnable body) {
    Thread thread = new Thread(null, body, name, 0, false);
    thread.setDaemon(true);
    // The application's own handler may end the JVM. This one allocates nothing: the heap may be
    // full.
    thread.setUncaughtExceptionHandler((failed, fault) -> Running.hookFailed(fault));
    thread.setContextClassLoader(body.getClass().getClassLoader());
    model.threads.hide(thread);
    return thread;
  }

  @Override
  public Statistics statistics() {
    return accountant.statistics();
  }

  @Override
  public synchronized WaitInspector waits() {
    if (inspector == null) {
      inspector = inspectors.apply(this);
    }
    return inspector;
  }

  private @Nullable ThreadRecord watched(Thread thread) {
    ThreadRecord record =
        thread == Thread.currentThread() ? model.threads.adopt(thread) : model.threads.read(thread);
    return record != null && isWatched(record) ? record : null;
  }

  private static boolean isWatched(ThreadRecord thread) {
    return thread.time.group() != null && !thread.time.isDormant();
  }
}
