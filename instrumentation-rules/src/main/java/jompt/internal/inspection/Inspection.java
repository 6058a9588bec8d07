package jompt.internal.inspection;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.PoolView.Capacity;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;
import org.jspecify.annotations.Nullable;

/** Builds one {@link WaitSnapshot}: hands each thread to the reader that knows its kind of wait. */
final class Inspection {
  private static final List<String> IO_PACKAGES =
      List.of("sun.nio.ch.", "java.net.", "java.io.", "java.lang.ProcessHandleImpl");

  private final ModelFacts model;
  private final Census census;
  private final PoolCensus pools;
  private final IdentityHashMap<Thread, PoolState> poolsByWorker;
  private final LockWaits locks;
  private final MonitorWaits monitors;
  private final ClassInits classInits;
  private final FutureWaits futures;
  private final BarrierWaits barriers;

  Inspection(
      Instrumentation instrumentation, JdkMethods methods, JvmThreads threads, ModelFacts model) {
    ObjectSearch search = new ObjectSearch();
    this.model = model;
    census = new Census(threads);
    pools = new PoolCensus(model.poolNames(), threads.platform());
    pools.addWrapped(census, search);
    poolsByWorker = pools.byWorker();
    locks = new LockWaits(census);
    monitors = new MonitorWaits(census, threads, methods);
    classInits = new ClassInits(census, instrumentation, methods);
    futures = new FutureWaits(census, pools, search);
    barriers = new BarrierWaits(census, pools, search, instrumentation);
  }

  WaitSnapshot snapshot() {
    List<PoolView> poolViews =
        pools.all().stream().filter(pool -> !pool.workers().isEmpty()).map(this::viewOf).toList();
    List<ThreadReading> samples = census.samples();
    List<Cause> causes = new ArrayList<>();
    // Explaining a wait may bring in further threads.
    for (int i = 0; i < samples.size(); i++) {
      causes.add(explain(samples.get(i)));
    }
    Map<Long, ThreadReading> later = census.resample();
    List<ThreadView> views = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      ThreadReading sample = samples.get(i);
      views.add(viewOf(sample, causes.get(i), sample.isSameWaitAs(later.get(sample.id))));
    }
    census
        .endedNames()
        .forEach(
            (id, name) -> views.add(new ThreadView(id, name, List.of(), WaitView.ENDED, false)));
    if (!model.isWatching()) {
      census.noteGap(
          "jompt was not watching, so it cannot know how long the waits have lasted, where locks"
              + " and pools were created, who came to a barrier earlier, or which tasks failed.");
    }
    return new WaitSnapshot(
        views, poolViews, barriers.views(), census.hasEveryThread(), List.copyOf(census.gaps()));
  }

  private Cause explain(ThreadReading sample) {
    if (sample.state == Thread.State.BLOCKED) {
      return monitors.entering(sample);
    }
    if (!sample.isWaiting()) {
      return explainRunnable(sample);
    }
    if (isIdle(sample)) {
      return new Cause(WaitKind.IDLE, null, poolsByWorker.containsKey(sample.thread), List.of());
    }
    if (sample.isCalling("java.lang.Thread", "sleep")) {
      return Cause.plain(WaitKind.SLEEP);
    }
    if (sample.isCalling("java.lang.Object", "wait")) {
      return monitors.waitingOn(sample);
    }
    Cause cause = GroupWaits.explain(sample, census, pools);
    if (cause == null) {
      cause = explainParked(sample, model.originOfWait(sample.thread));
    }
    if (cause != null) {
      return cause;
    }
    return Cause.plain(sample.isCalling("sun.nio.ch.Poller", "") ? WaitKind.IO : WaitKind.PARK);
  }

  private @Nullable Cause explainParked(ThreadReading sample, @Nullable String origin) {
    Cause cause = locks.explain(sample, origin);
    if (cause == null) {
      cause = futures.explain(sample, origin);
      return cause != null ? cause : barriers.atPhaser(sample, origin);
    }
    if (cause.kind() == WaitKind.CONDITION
        && sample.blocker != null
        && sample.isCalling(".CyclicBarrier", "dowait")) {
      return barriers.atCyclicBarrier(sample, sample.blocker, cause, origin);
    }
    return cause;
  }

  private Cause explainRunnable(ThreadReading sample) {
    Cause classInit = classInits.explain(sample);
    if (classInit != null) {
      return classInit;
    }
    if (JvmThreads.isVirtual(sample.thread) && JvmThreads.carrierOf(sample.thread) == null) {
      List<Need> needs =
          pools.all().stream()
              .filter(pool -> PoolCensus.isVirtualScheduler(pool.pool()))
              .map(scheduler -> Need.ofPool(false, PoolCensus.idOf(scheduler)))
              .toList();
      return new Cause(WaitKind.CARRIER, null, true, needs);
    }
    boolean isInIo =
        !sample.stack.isEmpty()
            && sample.stack.get(0).isNativeMethod()
            && IO_PACKAGES.stream().anyMatch(sample.stack.get(0).getClassName()::startsWith);
    return Cause.plain(isInIo ? WaitKind.IO : WaitKind.NONE);
  }

  /** Tomcat's and Jetty's pools are not the JDK's, but their workers' idleness is plain to see. */
  private static boolean isIdle(ThreadReading sample) {
    return !LockWaits.isLock(sample.blocker)
        && (sample.isCalling(".ForkJoinPool", "awaitWork")
            || sample.hasFrame(
                frame ->
                    (frame.getMethodName().equals("getTask")
                            && frame.getClassName().endsWith(".ThreadPoolExecutor"))
                        || frame.getMethodName().equals("idleJobPoll")));
  }

  private ThreadView viewOf(ThreadReading sample, Cause cause, boolean hasStayed) {
    WaitView wait = WaitView.NONE;
    boolean isVirtual = JvmThreads.isVirtual(sample.thread);
    if (cause.kind() != WaitKind.NONE) {
      // The JVM counts the waits of platform threads only.
      long token = sample.token + (isVirtual ? cause.token() + sample.stack.hashCode() : 0);
      boolean isSettled = hasStayed && cause.isPending();
      wait =
          new WaitView(
              cause.kind(),
              cause.object(),
              token,
              isTimed(sample, cause),
              isSettled,
              cause.needs());
    }
    boolean isPinned =
        (sample.isWaiting() || sample.state == Thread.State.BLOCKED)
            && hasStayed
            && JvmThreads.carrierOf(sample.thread) != null;
    return new ThreadView(
        sample.id, JvmThreads.nameOf(sample.thread), sample.applicationFrames(), wait, isPinned);
  }

  private boolean isTimed(ThreadReading sample, Cause cause) {
    if (cause.kind() != WaitKind.IDLE) {
      return sample.state == Thread.State.TIMED_WAITING;
    }
    PoolState pool = poolsByWorker.get(sample.thread);
    return pool == null || pool.hasDelayedTasks() || pool.queued() > 0;
  }

  private PoolView viewOf(PoolState pool) {
    if (pool.pool() instanceof ForkJoinPool scheduler && PoolCensus.isVirtualScheduler(scheduler)) {
      List<Long> mounted =
          census.mountedByCarrierId().values().stream().map(census::include).toList();
      boolean isFull =
          mounted.size() >= Math.max(scheduler.getParallelism(), pool.workers().size());
      return new PoolView(
          pools.loadOf(pool, false), mounted, isFull ? Capacity.FULL_FOR_NOW : Capacity.SPARE);
    }
    List<Long> workers = pool.workers().stream().map(census::include).toList();
    return new PoolView(pools.loadOf(pool, false), workers, pool.capacity(census));
  }
}
