package jompt.internal.inspection;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import jompt.ompt.Ompt;
import jompt.ompt.waits.Glance;
import jompt.ompt.waits.Glance.Pause;
import jompt.ompt.waits.Pinning;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.WaitInspector;
import jompt.ompt.waits.WaitSnapshot;
import org.jspecify.annotations.Nullable;

/** Answers the inquiries about waits. It keeps nothing between calls, so any thread may call it. */
public final class Inspector implements WaitInspector {
  private static final int MAX_VIRTUAL_PAUSES = 2_000;

  private final Instrumentation instrumentation;
  private final JdkMethods methods;
  private final ModelFacts model;
  private @Nullable JvmThreads lazyThreads;

  /** Without {@code ompt} it works from the JVM alone, with no class rewritten. */
  public Inspector(Instrumentation instrumentation, @Nullable Ompt ompt) {
    this.instrumentation = instrumentation;
    this.methods = new JdkMethods(instrumentation);
    this.model = new ModelFacts(ompt);
  }

  /** A JVM that exits before the first look never loads {@code java.management}. */
  private synchronized JvmThreads threads() {
    if (lazyThreads == null) {
      lazyThreads = new JvmThreads(methods);
    }
    return lazyThreads;
  }

  @Override
  public WaitSnapshot inspect() {
    return new Inspection(instrumentation, methods, threads(), model).snapshot();
  }

  @Override
  public WaitSnapshot sketch() {
    return inspect();
  }

  @Override
  public WaitSnapshot survey() {
    return inspect();
  }

  @Override
  public List<Pinning> pinnings() {
    return model.pinnings();
  }

  @Override
  public Glance glance() {
    List<Thread> platform = threads().platform();
    List<Thread> candidates = new ArrayList<>(platform);
    addStandingVirtualThreads(candidates);
    Set<Integer> threadHashes =
        platform.stream().map(System::identityHashCode).collect(Collectors.toSet());
    List<Pause> pauses = new ArrayList<>();
    for (ThreadReading sample : threads().sample(candidates, false)) {
      if (!JvmThreads.isInfrastructure(sample)) {
        boolean isContention = isContention(sample);
        if (isContention || mayBeStuck(sample, threadHashes)) {
          pauses.add(new Pause(sample.id, sample.token, isContention));
        }
      }
    }
    PoolCensus pools = new PoolCensus(model.poolNames(), platform);
    List<PoolState> lastOnes = pools.keepingJvmAlive(platform);
    List<PoolLoad> loads = new ArrayList<>();
    for (PoolState pool : pools.all()) {
      if (!(pool.isShutDown() && pool.workers().isEmpty())) {
        loads.add(pools.loadOf(pool, lastOnes.contains(pool)));
      }
    }
    return new Glance(pauses, loads);
  }

  /** Adds those on a carrier, those at a monitor, and one waiter of each other object. */
  private void addStandingVirtualThreads(List<Thread> candidates) {
    Set<Object> blockers = Collections.newSetFromMap(new IdentityHashMap<>());
    int limit = candidates.size() + MAX_VIRTUAL_PAUSES;
    for (Thread thread : threads().virtual(List.copyOf(candidates))) {
      Object blocker = LockSupport.getBlocker(thread);
      boolean isTelling =
          JvmThreads.carrierOf(thread) != null
              || thread.getState() == Thread.State.BLOCKED
              || blocker != null;
      boolean hasRoom =
          candidates.size() < limit + (LockWaits.isLock(blocker) ? MAX_VIRTUAL_PAUSES : 0);
      if (isTelling && hasRoom && (blocker == null || blockers.add(blocker))) {
        candidates.add(thread);
      }
    }
  }

  private boolean isContention(ThreadReading sample) {
    if (sample.isWaiting()) {
      return LockWaits.isLock(sample.blocker)
          || BarrierWaits.isPhaserNode(sample.blocker)
          || model.waitsAtBarrier(sample.thread);
    }
    // The token of a runnable thread changes with its CPU time, unless it waits for a class.
    return sample.state == Thread.State.BLOCKED
        || (sample.state == Thread.State.RUNNABLE
            && !sample.isInNative
            && threads().seesMonitors()
            && !JvmThreads.isVirtual(sample.thread));
  }

  private static boolean mayBeStuck(ThreadReading sample, Set<Integer> threadHashes) {
    boolean isJoining =
        sample.blocker == null
            && sample.monitor != null
            && threadHashes.contains(sample.monitor.identityHash());
    return JvmThreads.carrierOf(sample.thread) != null
        || (sample.isWaiting()
            && (isJoining || FutureWaits.isFuture(sample.blocker) || LockWaits.isLatch(sample.blocker)));
  }
}
