package jompt.internal.tools.profile.sampling;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;

/**
 * Fills the timeline and the flame graphs from the inquiry functions.
 *
 * <p>Taking a stack pauses a thread, and on JDK 17 all of them. So each round takes the stacks of
 * just one working thread, one at a monitor and one other waiter, chosen at random, and each stands
 * for all of its kind. Rounds get rarer as the run goes on, and are left out while their {@link
 * Budget} is spent. The samples only divide the time: the totals are the runtime's own.
 */
public final class Sampler {
  /**
   * How hard to look.
   *
   * @param firstPauseNanos the time between rounds at the start of a run
   * @param roundsPerAge later pauses are the age of the run divided by this
   * @param share the most that the timeline, or one kind of stack, may take of the elapsed time
   * @param advanceNanos what each may take beyond that
   */
  public record Effort(long firstPauseNanos, int roundsPerAge, double share, long advanceNanos) {}

  /** For an agent that is left on. */
  public static final Effort LIGHT = new Effort(80_000_000, 25, 0.001, 60_000_000);

  /** For a run that is being profiled. */
  public static final Effort THOROUGH = new Effort(10_000_000, 500, 0.01, 150_000_000);

  private static final long MAX_PAUSE_NANOS = 1_000_000_000;

  /** A copy of all that has been sampled. {@code stacks} counts the stacks taken. */
  public record Samples(
      List<Timeline.Reading> timeline, CallTree work, CallTree waiting, long stacks) {}

  /** The threads in some states. Each kind has its own budget, so none can crowd out another. */
  private static final class Stratum {
    final Predicate<ThreadState> states;
    final Budget budget;
    long lastRound;

    Stratum(Predicate<ThreadState> states, Effort effort, long start) {
      this.states = states;
      budget = new Budget(effort.share(), effort.advanceNanos(), start);
      lastRound = start;
    }
  }

  private final Effort effort;
  private final LongSupplier clock;
  private final SplittableRandom random = new SplittableRandom();
  private final Budget timelineBudget;
  private final List<Stratum> strata;
  private final Timeline timeline;
  private final CallTree work = new CallTree();
  private final CallTree waiting = new CallTree();
  private final Monitors monitors = new Monitors();
  private final long start;
  private boolean canSeeMonitors = true;
  private long lastReading;
  private long lastAtMonitor;
  private long stacks;

  /** Creates a sampler. {@code clock} tells nanoseconds. */
  public Sampler(Effort effort, LongSupplier clock) {
    this.effort = effort;
    this.clock = clock;
    start = clock.getAsLong();
    lastAtMonitor = start - MAX_PAUSE_NANOS;
    lastReading = start - effort.firstPauseNanos();
    timelineBudget = new Budget(effort.share(), effort.advanceNanos(), start);
    strata =
        List.of(
            new Stratum(Sampler::isAtMonitor, effort, lastReading),
            new Stratum(ThreadState::isWork, effort, lastReading),
            new Stratum(state -> state.isWait() && !isAtMonitor(state), effort, lastReading));
    timeline = new Timeline(effort.firstPauseNanos());
  }

  /** Does one round, and returns for how many nanoseconds to pause before the next. */
  public synchronized long sample(Ompt ompt) {
    readTimeline(ompt);
    sampleStacks(ompt);
    long now = clock.getAsLong();
    // Only these samples can blame a monitor's holder, so they stay dense while that is needed.
    boolean watchesMonitors = now - lastAtMonitor < MAX_PAUSE_NANOS;
    long byAge = (now - start) / (watchesMonitors ? THOROUGH : effort).roundsPerAge();
    long pause = Math.min(MAX_PAUSE_NANOS, Math.max(effort.firstPauseNanos(), byAge));
    // Uneven pauses keep the samples from falling in step with a periodic application.
    return pause * 3 / 4 + random.nextLong(pause / 2);
  }

  /** Returns everything up to the moment of {@code now}. */
  public synchronized Samples samples(Statistics now) {
    Map<String, Long> byPool = new HashMap<>();
    Map<String, Long> byWait = new HashMap<>();
    for (PoolStatistics pool : now.pools()) {
      byPool.merge(pool.name(), StateTimes.of(pool, ThreadState::isWork), Long::sum);
      pool.stateNanos()
          .forEach((state, nanos) -> byWait.merge(Activity.of(state).label(), nanos, Long::sum));
    }
    return new Samples(
        timeline.until(now), work.scaledTo(byPool), waiting.scaledTo(byWait), stacks);
  }

  /** Returns what is known about the waiting for {@code synchronized}. */
  public synchronized List<LockStatistics> monitors(Statistics now) {
    return monitors.read(StateTimes.of(now, Sampler::isAtMonitor));
  }

  private void readTimeline(Ompt ompt) {
    long now = clock.getAsLong();
    if (now - lastReading < timeline.spacingNanos() * 3 / 4 || !timelineBudget.allowsMore(now)) {
      return;
    }
    Statistics statistics = ompt.statistics();
    long cost = clock.getAsLong() - now;
    timelineBudget.spend(cost);
    // Counters that were read far apart would put a notch in a short step of the timeline.
    if (cost <= (now - lastReading) / 8) {
      timeline.add(statistics);
      lastReading = now;
    }
  }

  private void sampleStacks(Ompt ompt) {
    long now = clock.getAsLong();
    List<Stratum> due = strata.stream().filter(each -> each.budget.allowsMore(now)).toList();
    if (due.isEmpty()) {
      return;
    }
    List<ThreadSnapshot> threads = ompt.snapshot();
    long snapshotShare = (clock.getAsLong() - now) / due.size();
    for (Stratum stratum : due) {
      long began = clock.getAsLong();
      List<ThreadSnapshot> kind =
          threads.stream().filter(each -> stratum.states.test(each.state())).toList();
      if (!kind.isEmpty()) {
        sampleStack(
            ompt, kind.get(random.nextInt(kind.size())), (now - stratum.lastRound) * kind.size());
      }
      stratum.lastRound = now;
      stratum.budget.spend(snapshotShare + clock.getAsLong() - began);
    }
  }

  private void sampleStack(Ompt ompt, ThreadSnapshot chosen, long nanos) {
    List<Site> frames = ompt.logicalStack(chosen.thread().javaThread());
    Activity activity = Activity.of(chosen.state());
    // If the thread has moved on, the stack is not that of the activity. The time still counts.
    if (Activity.of(ompt.getState(chosen.thread().javaThread()).state()) != activity) {
      frames = List.of();
    }
    stacks++;
    if (activity == Activity.WORKING) {
      work.add(chosen.thread().group(), frames, nanos);
    } else {
      waiting.add(activity.label(), frames, nanos);
    }
    if (isAtMonitor(chosen.state())) {
      lastAtMonitor = clock.getAsLong();
    }
    if (isAtMonitor(chosen.state()) && !frames.isEmpty() && canSeeMonitors) {
      blameMonitor(chosen.thread().id(), frames, nanos);
    }
  }

  private void blameMonitor(long threadId, List<Site> frames, long nanos) {
    try {
      MonitorProbe.look(threadId).ifPresent(seen -> monitors.add(threadId, frames, seen, nanos));
    } catch (LinkageError | SecurityException | UnsupportedOperationException unavailable) {
      canSeeMonitors = false;
    }
  }

  private static boolean isAtMonitor(ThreadState state) {
    return state == ThreadState.WAIT_CRITICAL || state == ThreadState.WAIT_ATOMIC;
  }

  /** Returns how many frames the flame graphs had no room for. */
  public synchronized long droppedFrames() {
    return work.dropped() + waiting.dropped();
  }
}
