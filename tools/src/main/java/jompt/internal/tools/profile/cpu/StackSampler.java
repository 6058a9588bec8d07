package jompt.internal.tools.profile.cpu;

import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import jompt.ompt.Ompt;
import jompt.ompt.ParallelInfo;
import jompt.ompt.Pool;
import jompt.ompt.Region;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.Identity;
import org.jspecify.annotations.Nullable;

/** Takes a few stacks in each round, of the threads whose doings a check may have to explain. */
final class StackSampler {
  private static final int MAX_PATHS = 1_024;
  private static final int MAX_MONITORS = 256;
  private static final int MAX_REGION_LEVELS = 4;
  private static final long MEMORY_NANOS = 5_000_000_000L;
  private static final long MONITOR_MEMORY_NANOS = 15_000_000_000L;
  private static final int FEW_MONITORS = 16;

  /** A barrier is in use until nobody has been seen at one for so long, and so many rounds. */
  private static final long BARRIER_IN_USE_NANOS = 500_000_000;

  private static final int BARRIER_IN_USE_ROUNDS = 6;

  /** These call the application back under a monitor of their own, which no hook sees. */
  private static final List<String> SYNCHRONIZED_COLLECTIONS =
      List.of("java.util.Collections$Synchronized", "java.util.Hashtable", "java.util.Vector");

  /**
   * Before JDK 19 a stack pauses every thread, so the default mode has few and spreads them out.
   */
  private static final int ROUNDS_PER_STACKS = Runtime.version().feature() < 19 ? 3 : 1;

  /** What is the same for all the threads of one round. */
  private record Round(
      long now,
      long interval,
      int working,
      boolean othersAreHeldUp,
      Set<Identity> awaitedBarriers,
      Tally tally) {}

  private final Ompt ompt;
  private final JvmClocks clocks;
  private final @Nullable SampleListener listener;
  private final int cores = Runtime.getRuntime().availableProcessors();
  private final Random random = new Random();
  private final Map<CallPath, CallPath> paths = new HashMap<>();
  private final Set<String> monitorsSeen = new HashSet<>();
  private long monitorsMatterUntil = System.nanoTime();
  private long barriersMatterUntil = System.nanoTime();
  private long rounds;
  private long soleWaiter;
  private long soleTask;

  /** With a listener the run is being profiled, and may be paused more. */
  StackSampler(Ompt ompt, JvmClocks clocks, @Nullable SampleListener listener) {
    this.ompt = ompt;
    this.clocks = clocks;
    this.listener = listener;
  }

  void sample(List<Seen> threads, int workingVirtualThreads, long now, long interval, Tally tally) {
    int working = workingVirtualThreads + (int) threads.stream().filter(Seen::wantsCpu).count();
    boolean heldUp =
        threads.stream().anyMatch(seen -> seen.waitsForLock() || seen.waitsAtBarrier());
    Round round =
        new Round(now, interval, working, heldUp, awaitedBarriers(threads, now, interval), tally);
    if (listener != null && threads.stream().anyMatch(Seen::waitsForMonitor)) {
      monitorsMatterUntil = now + MONITOR_MEMORY_NANOS;
    }
    List<Seen> candidates = new ArrayList<>();
    for (Seen seen : threads) {
      countState(seen, round);
      if ((seen.wantsCpu() && seen.account().unsampledCpu > interval / 20)
          || blocksItsPool(seen)
          || barrierOf(seen, now) != null) {
        candidates.add(seen);
      }
    }
    Collections.shuffle(candidates, random);
    int spacing = listener == null ? ROUNDS_PER_STACKS : 1;
    int taken = ++rounds % spacing == 0 ? Math.min(candidates.size(), listener == null ? 2 : 4) : 0;
    for (int i = 0; i < taken && mayPause(); i++) {
      sample(candidates.get(i), spacing * interval * candidates.size() / taken, round);
    }
    if (listener == null) {
      sampleSoleWaiter(threads, round);
    }
  }

  private boolean mayPause() {
    return listener != null || ompt.mayPause();
  }

  private Set<Identity> awaitedBarriers(List<Seen> threads, long now, long interval) {
    Set<Identity> awaited = new HashSet<>();
    for (Seen seen : threads) {
      WaitId barrier = seen.snapshot().waitId();
      if (seen.waitsAtBarrier() && barrier != null) {
        seen.account().barrier = Identity.named(barrier.name());
        seen.account().atBarrier = now;
        awaited.add(seen.account().barrier);
        barriersMatterUntil =
            now + Math.max(BARRIER_IN_USE_NANOS, BARRIER_IN_USE_ROUNDS * interval);
      }
    }
    return awaited;
  }

  /**
   * Returns the barrier that a thread is on its way to. One that is always late is known only by
   * its team.
   */
  private @Nullable Identity barrierOf(Seen seen, long now) {
    if (now - barriersMatterUntil >= 0
        || seen.waitsAtBarrier()
        || seen.hasNoTask()
        || seen.waitsForTasks()) {
      return null;
    }
    if (seen.account().barrier != null && now - seen.account().atBarrier < MEMORY_NANOS) {
      return seen.account().barrier;
    }
    Region team = regionOf(seen, 0);
    return team != null && team.kind() == Region.Kind.BARRIER
        ? Identity.named(team.site().toString())
        : null;
  }

  private void countState(Seen seen, Round round) {
    Identity barrier = barrierOf(seen, round.now);
    if (barrier != null) {
      round.tally.add(Topic.PARTIES_CORE_WAIT, barrier, seen.account().coreWait);
    }
    if (isSizedForCores(seen) && !seen.hasNoTask()) {
      round.tally.add(Topic.POOL_BUSY, seen.group(), round.interval);
    }
    if (blocksItsPool(seen)) {
      round.tally.add(Topic.POOL_BLOCKED, seen.group(), round.interval);
    }
    if (seen.thread().pool() == null
        && round.working > 1
        && (seen.waitsForTasks() || (seen.wantsCpu() && !regionsOf(seen).isEmpty()))) {
      round.tally.add(Topic.COORDINATES, seen.self(), round.interval);
    }
    if (listener != null && (seen.sleepsOrDoesIo() || seen.waitsForLock())) {
      regionsOf(seen)
          .forEach(region -> round.tally.add(Topic.REGION_BLOCKED, siteOf(region), round.interval));
    }
  }

  private boolean blocksItsPool(Seen seen) {
    return seen.sleepsOrDoesIo() && isSizedForCores(seen);
  }

  private boolean isSizedForCores(Seen seen) {
    Pool pool = seen.thread().pool();
    if (pool == null) {
      return false;
    }
    return pool.executor() instanceof ForkJoinPool
        ? pool.parallelism() <= cores
        : pool.parallelism() == cores && cores > 1;
  }

  private void sample(Seen seen, long standsFor, Round round) {
    Optional<ThreadInfo> locked =
        seen.wantsCpu() && round.now - monitorsMatterUntil < 0
            ? clocks.stackWithMonitors(seen.thread())
            : Optional.empty();
    List<StackTraceElement> stack =
        locked
            .map(info -> List.of(info.getStackTrace()))
            .orElseGet(() -> ompt.stackOf(seen.thread().javaThread()));
    if (stack.isEmpty() || hasMovedOn(seen)) {
      return;
    }
    if (listener != null
        && locked.isEmpty()
        && round.now - monitorsMatterUntil >= 0
        && stack.stream()
            .anyMatch(
                frame ->
                    SYNCHRONIZED_COLLECTIONS.stream().anyMatch(frame.getClassName()::startsWith))) {
      // Its CPU time goes to the next sample, which will tell the monitor.
      monitorsMatterUntil = round.now + MONITOR_MEMORY_NANOS;
      return;
    }
    CallPath exact = CallPath.of(stack);
    seen.account().lastStackComputes = exact.nativeCall().startsWith("java.util.zip.");
    seen.account().lastStackBlocks =
        !exact.nativeCall().isEmpty() && !seen.account().lastStackComputes;
    CallPath path = seen.wantsCpu() ? shared(exact) : exact;
    if (blocksItsPool(seen)) {
      round.tally.add(Topic.BLOCKING_CALL, seen.group(), path, standsFor);
    }
    Identity barrier = barrierOf(seen, round.now);
    if (barrier != null) {
      round.tally.add(
          round.awaitedBarriers.contains(barrier) ? Topic.LATE : Topic.ON_TIME,
          barrier,
          path,
          standsFor);
    }
    if (seen.wantsCpu()) {
      countCpu(
          seen, path, ompt.isSpinning(stack), locked.map(this::monitorsOf).orElse(Set.of()), round);
    }
  }

  private boolean hasMovedOn(Seen seen) {
    ThreadState state = ompt.getState(seen.thread().javaThread()).state();
    return state != seen.state() && !(state.isWork() && seen.state().isWork());
  }

  private void countCpu(
      Seen seen, CallPath path, boolean spins, Set<String> monitors, Round round) {
    long cpu = seen.account().unsampledCpu;
    seen.account().unsampledCpu = 0;
    Tally tally = round.tally;
    List<Region> regions = regionsOf(seen);
    Company company = companyOf(regions, round);
    if (spins) {
      tally.add(Topic.SPINS, Tally.NOTHING, path, cpu);
    } else if (company == Company.ALONE) {
      tally.add(Topic.RUNS_ALONE, seen.self(), path, cpu);
    } else {
      tally.add(Topic.RUNS_IN_COMPANY, Tally.NOTHING, path, cpu);
    }
    if (listener == null) {
      return;
    }
    tally.add(Topic.WITH_ENOUGH_CORES, cpu / round.working);
    monitors.forEach(
        monitor -> tally.add(Topic.UNDER_MONITOR, new Identity("", monitor, null), cpu));
    for (Identity region : regions.stream().map(StackSampler::siteOf).distinct().toList()) {
      tally.add(Topic.REGION_CPU, region, cpu);
      tally.add(Topic.REGION_SPINS, region, spins ? cpu : 0);
      monitors.forEach(
          monitor ->
              tally.add(Topic.UNDER_MONITOR, new Identity(region.label(), monitor, null), cpu));
    }
    if (!spins) {
      listener.sampled(seen.thread(), path, company, cpu);
    }
  }

  private static Company companyOf(List<Region> regions, Round round) {
    if (round.working > 1 || round.othersAreHeldUp) {
      return Company.SHARED;
    }
    if (regions.isEmpty()) {
      return Company.ALONE;
    }
    return regions.get(0).requestedSize() > 1 ? Company.ALONE_IN_REGION : Company.SHARED;
  }

  /**
   * Among many monitors, leaves out those that are seen for the first time: most are held only
   * once.
   */
  private Set<String> monitorsOf(ThreadInfo holder) {
    if (monitorsSeen.size() > MAX_MONITORS) {
      monitorsSeen.clear();
    }
    Set<String> held =
        Arrays.stream(holder.getLockedMonitors())
            .map(MonitorInfo::toString)
            .collect(Collectors.toSet());
    return held.stream()
        .filter(monitor -> !monitorsSeen.add(monitor) || monitorsSeen.size() <= FEW_MONITORS)
        .collect(Collectors.toSet());
  }

  private CallPath shared(CallPath path) {
    if (paths.size() > MAX_PATHS) {
      paths.clear();
    }
    return paths.computeIfAbsent(path.anyLine(), general -> new CallPath("", path.frames()));
  }

  /** Looks for a thread that waits for one task after another while its pool has no more. */
  private void sampleSoleWaiter(List<Seen> threads, Round round) {
    List<Seen> busy =
        threads.stream().filter(seen -> seen.thread().pool() != null && !seen.hasNoTask()).toList();
    Pool pool = busy.size() == 1 ? busy.get(0).thread().pool() : null;
    Seen waiter =
        threads.stream()
            .filter(seen -> seen.state() == ThreadState.WAIT_TASKWAIT && !busy.contains(seen))
            .min(Comparator.comparingLong(seen -> seen.snapshot().nanosInState()))
            .orElse(null);
    WaitId task = waiter == null ? null : waiter.snapshot().waitId();
    if (pool == null || pool.parallelism() < 2 || waiter == null || task == null) {
      return;
    }
    if (waiter.thread().id() == soleWaiter) {
      round.tally.add(Topic.AWAITS_SOLE_TASK, busy.get(0).group(), round.interval);
      if (task.value() != soleTask) {
        CallPath path =
            mayPause() ? CallPath.of(ompt.stackOf(waiter.thread().javaThread())) : CallPath.NONE;
        round.tally.add(Topic.NEXT_SOLE_TASK, busy.get(0).group(), path, 1);
      }
    }
    soleWaiter = waiter.thread().id();
    soleTask = task.value();
  }

  /**
   * Returns the regions that a thread works for, innermost first, but for the teams of barriers.
   */
  private List<Region> regionsOf(Seen seen) {
    List<Region> regions = new ArrayList<>();
    for (int level = 0; level < MAX_REGION_LEVELS; level++) {
      Region region = regionOf(seen, level);
      if (region == null) {
        break;
      }
      if (region.kind() != Region.Kind.BARRIER) {
        regions.add(region);
      }
    }
    return regions;
  }

  private @Nullable Region regionOf(Seen seen, int level) {
    return ompt.getParallelInfo(seen.thread().javaThread(), level)
        .map(ParallelInfo::region)
        .orElse(null);
  }

  private static Identity siteOf(Region region) {
    return Identity.named(region.site().toString());
  }
}
