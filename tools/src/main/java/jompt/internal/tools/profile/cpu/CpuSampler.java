package jompt.internal.tools.profile.cpu;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.Frames;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import org.jspecify.annotations.Nullable;

/**
 * Samples CPU clocks and stacks on a thread of its own, and registers no callback.
 *
 * <p>Each round reads the clocks of the platform threads that have run, and takes the stacks of a
 * few. A stack stands for the CPU time that its thread has used since its last one, not for elapsed
 * time, so other load on the machine makes the samples rarer but does not skew them.
 */
public final class CpuSampler implements Tool, Runnable {
  private static final long PROFILE_PAUSE_NANOS = 10_000_000;

  /**
   * The default mode waits until the application has started, and slows down as the run goes on.
   */
  private static final long FIRST_PAUSE_NANOS = 400_000_000;

  private static final long LIGHT_PAUSE_NANOS = 60_000_000;
  private static final long MAX_PAUSE_NANOS = 1_000_000_000;
  private static final int ROUNDS_PER_AGE = 25;
  private static final long START_NANOS = 10_000_000_000L;

  /**
   * Pauses are at least so many times the CPU time of a round: in a profile or a start, and later.
   */
  private static final int BRISK = 20;

  private static final int FRUGAL = 1_000;

  private final @Nullable SampleListener listener;
  private final Tallies tallies = new Tallies();
  private volatile long start = System.nanoTime();
  private volatile @Nullable ToolContext context;
  private volatile @Nullable Thread thread;
  private volatile boolean finished;
  private volatile long droppedThreads;
  private @Nullable JvmClocks clocks;
  private long pauses;

  /** Creates a sampler, which looks far more closely if it has a listener. */
  public CpuSampler(@Nullable SampleListener listener) {
    this.listener = listener;
  }

  /** Returns when the run began, by {@link System#nanoTime}. */
  public long start() {
    return start;
  }

  /** Returns the samples, with the collector's pauses up to now. */
  public Tallies tallies() {
    countPauses();
    return tallies;
  }

  /** Returns what was given up to stay within bounds, by kind. */
  public Map<String, Long> dropped() {
    return Map.of("cpu_samples", tallies.dropped() + droppedThreads);
  }

  @Override
  public String name() {
    return "cpu sampler";
  }

  @Override
  public boolean initialize(ToolContext toolContext) {
    context = toolContext;
    start = System.nanoTime();
    Thread started = toolContext.ompt().newUnwatchedThread("jompt-cpu", this);
    thread = started;
    started.start();
    return true;
  }

  @Override
  public void finish() {
    finished = true;
    LockSupport.unpark(thread);
  }

  @Override
  public void run() {
    ToolContext tool = Objects.requireNonNull(context);
    try {
      if (awaitApplication(tool.ompt())) {
        JvmClocks.open().ifPresent(opened -> sampleUntilFinished(tool.ompt(), opened));
      }
    } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
      if (!finished) {
        tool.warn("CPU time is no longer sampled: " + failure);
      }
    }
  }

  private boolean awaitApplication(Ompt ompt) {
    // No thread is watched while the agent rewrites the JDK, which loading classes would disturb.
    while (sleep(listener == null ? FIRST_PAUSE_NANOS : PROFILE_PAUSE_NANOS)) {
      if (!ompt.snapshot(1).isEmpty()) {
        if (listener != null) {
          listener.stillStarting();
        }
        return true;
      }
    }
    return false;
  }

  private void sampleUntilFinished(Ompt ompt, JvmClocks opened) {
    beginPauses(opened);
    TimeDivider divider = new TimeDivider(ompt, opened);
    StackSampler stacks = new StackSampler(ompt, opened, listener);
    long lastRound = System.nanoTime();
    long lastPauses = countPauses();
    // Rounds that ran cold must not stop the sampling, least of all in a short profile.
    long[] costs = new long[listener == null ? 2 : 8];
    int rounds = 0;
    long pause;
    do {
      long cpuBefore = opened.ofCurrentThread();
      long now = System.nanoTime();
      if (Threads.mayStayAsleep(ompt, now - lastRound)) {
        pause = MAX_PAUSE_NANOS;
        continue;
      }
      try {
        watchStart(ompt);
        List<ThreadSnapshot> threads = ompt.snapshot(0);
        long pausesNow = countPauses();
        now = System.nanoTime();
        long interval = now - lastRound;
        long paused = Math.min(interval, pausesNow - lastPauses);
        lastRound = now;
        lastPauses = pausesNow;
        Tally round = new Tally();
        round.add(Topic.ELAPSED, interval);
        List<Seen> seen = divider.divide(threads, now, interval, paused, round);
        int virtual =
            (int)
                threads.stream()
                    .filter(each -> each.thread().isVirtual() && each.state().isWork())
                    .count();
        stacks.sample(seen, virtual, now, interval - paused, round);
        tallies.add(round, now);
        droppedThreads = divider.dropped();
        costs[rounds++ & (costs.length - 1)] = opened.ofCurrentThread() - cpuBefore;
        long cost = Arrays.stream(costs).min().orElseThrow();
        pause = pauseAfter(cost, System.nanoTime() - now, now - start);
      } catch (OutOfMemoryError passing) {
        pause = MAX_PAUSE_NANOS;
      }
    } while (sleep(pause));
  }

  private void watchStart(Ompt ompt) {
    SampleListener timer = listener;
    Thread starting = timer == null ? null : timer.startingThread().orElse(null);
    if (timer == null || starting == null || ompt.getThreadData(starting).isEmpty()) {
      return;
    }
    if (Frames.outsideRuntime(ompt.stackOf(starting)).isEmpty()) {
      timer.stillStarting();
    } else {
      timer.applicationRuns();
    }
  }

  private long pauseAfter(long cpuNanos, long elapsedNanos, long age) {
    long pause =
        listener != null
            ? Math.max(PROFILE_PAUSE_NANOS, Math.min(2 * elapsedNanos, LIGHT_PAUSE_NANOS))
            : Math.min(MAX_PAUSE_NANOS, Math.max(LIGHT_PAUSE_NANOS, age / ROUNDS_PER_AGE));
    pause = Math.max(pause, cpuNanos * (listener != null || age < START_NANOS ? BRISK : FRUGAL));
    // Uneven pauses keep the samples from falling in step with a periodic application.
    return pause * 3 / 4 + ThreadLocalRandom.current().nextLong(pause / 2);
  }

  /** After an attach, the pauses so far are no part of the run. */
  private synchronized void beginPauses(JvmClocks opened) {
    clocks = opened;
    pauses =
        opened.uptimeNanos() - (System.nanoTime() - start) > START_NANOS / 2
            ? opened.pauseNanos()
            : 0;
  }

  /** Tallies the pauses since the last call, and returns all so far. */
  private synchronized long countPauses() {
    long all = clocks == null ? pauses : clocks.pauseNanos();
    if (all > pauses) {
      Tally more = new Tally();
      more.add(Topic.PAUSES, all - pauses);
      tallies.add(more, System.nanoTime());
      pauses = all;
    }
    return all;
  }

  /** Returns whether this JVM's clocks have been read at all. */
  public synchronized boolean hasClocks() {
    return clocks != null;
  }

  private boolean sleep(long nanos) {
    Threads.rest(nanos);
    return !finished;
  }
}
