package jompt.internal.tools.profile.sampling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import jompt.internal.tools.bottleneck.WaitTracer;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Row;
import jompt.ompt.Frames;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;

/**
 * Fills the history: with readings of the counters, with stacks, and with traced waits.
 *
 * <p>Taking a stack pauses a thread, and on JDK 17 all of them. So each round takes the stacks of
 * just one working thread, one at a lock and one other waiter, chosen at random, and each stands
 * for all of its kind. Rounds get rarer as the run goes on. Each chore is left out while its own
 * {@link Budget}, or the agent's allowance of pauses, is spent. The samples only divide the time:
 * the totals are the runtime's own. One thread uses it.
 */
public final class HistorySampler {
  /**
   * How hard to look.
   *
   * @param firstPauseNanos the time between rounds at the start of a run
   * @param roundsPerAge later pauses are the age of the run divided by this
   * @param share the most that one kind of stack may take of the elapsed time
   * @param advanceNanos what each may take beyond that
   * @param joinsCallers whether the stack of a region's task goes on with that of the region's
   *     caller
   */
  public record Effort(
      long firstPauseNanos,
      int roundsPerAge,
      double share,
      long advanceNanos,
      boolean joinsCallers) {}

  /** For an agent that is left on. */
  public static final Effort LIGHT = new Effort(80_000_000, 25, 0.001, 60_000_000, false);

  /** For a run that is being profiled. */
  public static final Effort THOROUGH = new Effort(10_000_000, 500, 0.01, 150_000_000, true);

  private static final long SECOND = 1_000_000_000;
  private static final long BUSY_PAUSE_NANOS = SECOND / 2;
  private static final long MIN_TRACE_SPACING_NANOS = SECOND / 20;

  /** A sample after a long gap says little about most of that gap, unless nothing has moved. */
  private static final long MAX_SAMPLE_NANOS = 3 * SECOND / 2;

  /** A young run is read more often than each second, so that a short program has a timeline. */
  private static final long YOUNG_NANOS = 10 * SECOND;

  /** The sleeping virtual threads that one round chooses among. */
  private static final int CROWD = 1_000;

  private static final double READING_SHARE = 0.005;
  private static final double TRACING_SHARE = 0.003;
  private static final long ADVANCE_NANOS = SECOND / 2;

  /** One kind of sample. Each has its own budget, so that none can crowd out another. */
  private static final class Chore {
    final Budget budget;
    final long spacingNanos;
    final ObjLongConsumer<List<ThreadSnapshot>> body;
    long lastRound;

    Chore(
        Budget budget, long spacingNanos, long start, ObjLongConsumer<List<ThreadSnapshot>> body) {
      this.budget = budget;
      this.spacingNanos = spacingNanos;
      this.lastRound = start;
      this.body = body;
    }
  }

  private final Ompt ompt;
  private final History history;
  private final Effort effort;
  private final LongSupplier clock;
  private final Random random = new Random();
  private final FrameTable frameTable = new FrameTable();
  private final Budget readings;
  private final List<Chore> stackChores = new ArrayList<>();
  private final WaitTracer tracer;
  private final Chore tracing;
  private final long start;
  private long nextRound;
  private long nextReading;
  private long endAfterLastReading;
  private boolean isHeldUp;

  /** Creates a sampler. {@code clock} tells nanoseconds. */
  public HistorySampler(Ompt ompt, History history, Effort effort, LongSupplier clock) {
    this.ompt = ompt;
    this.history = history;
    this.effort = effort;
    this.clock = clock;
    start = clock.getAsLong();
    nextRound = start;
    nextReading = start;
    readings = new Budget(READING_SHARE, ADVANCE_NANOS, start);
    long before = start - effort.firstPauseNanos();
    for (Predicate<ThreadState> states :
        List.<Predicate<ThreadState>>of(
            ThreadState::isWork,
            HistorySampler::isAtLock,
            state -> state.isWait() && !isAtLock(state))) {
      stackChores.add(
          new Chore(
              new Budget(effort.share(), effort.advanceNanos(), start),
              0,
              before,
              (threads, nanos) -> sampleStack(threads, states, nanos)));
    }
    tracer = new WaitTracer(ompt, history, frameTable);
    tracing =
        new Chore(
            new Budget(Math.max(TRACING_SHARE, effort.share()), ADVANCE_NANOS, start),
            MIN_TRACE_SPACING_NANOS,
            before,
            (threads, nanos) -> isHeldUp = tracer.sample(threads, nanos));
    // What came before the first sample is the start of the JVM, in which nothing is held up.
    history.add(new Row.TracedTime(), ompt.statistics().uptimeNanos() - effort.firstPauseNanos());
  }

  /** Does what is due, and returns for how many nanoseconds to pause before the next call. */
  public long sample() {
    long now = clock.getAsLong();
    if (now - nextRound >= 0) {
      long pause =
          Math.min(
              isHeldUp ? BUSY_PAUSE_NANOS : SECOND,
              Math.max(effort.firstPauseNanos(), (now - start) / effort.roundsPerAge()));
      // Uneven pauses keep the samples from falling in step with a periodic application.
      nextRound = now + pause * 3 / 4 + random.nextLong(pause / 2);
      doChores(now);
    }
    if (now - nextReading >= 0) {
      long spacing = spacingOfReadings(now - start);
      nextReading = now + spacing;
      // A scrape's reading is as good as the sampler's own.
      if (history.end() == endAfterLastReading || spacing < SECOND) {
        read();
      }
      endAfterLastReading = history.end();
    }
    now = clock.getAsLong();
    return Math.max(1, Math.min(nextRound - now, nextReading - now));
  }

  private long spacingOfReadings(long age) {
    long least = Math.min(SECOND / 5, 10 * effort.firstPauseNanos());
    return age < YOUNG_NANOS
        ? Math.min(SECOND, Math.max(least, 4 * age / effort.roundsPerAge()))
        : SECOND;
  }

  private void read() {
    long began = clock.getAsLong();
    if (readings.allowsMore(began)) {
      history.read(ompt.statistics());
      readings.spend(clock.getAsLong() - began);
    }
  }

  private void doChores(long now) {
    // Where the allowance of pauses is short, whichever has waited longest goes first.
    List<Chore> due = new ArrayList<>(ompt.mayPause() ? stackChores : List.of());
    due.sort(Comparator.comparingLong(chore -> chore.lastRound - now));
    due.add(tracer.lacksStacks() || random.nextBoolean() ? 0 : due.size(), tracing);
    due.removeIf(
        chore -> now - chore.lastRound < chore.spacingNanos || !chore.budget.allowsMore(now));
    if (due.isEmpty()) {
      return;
    }
    List<ThreadSnapshot> threads = ompt.snapshot(CROWD);
    long snapshotShare = (clock.getAsLong() - now) / due.size();
    for (Chore chore : due) {
      if (chore.equals(tracing) || ompt.mayPause()) {
        long began = clock.getAsLong();
        long nanos = Math.min(Math.max(MAX_SAMPLE_NANOS, ompt.stillNanos()), now - chore.lastRound);
        chore.lastRound = now;
        // States must be fresh beside the sketch, and the stacks before it may have taken a while.
        chore.body.accept(
            chore.equals(tracing) && due.indexOf(chore) > 0 ? ompt.snapshot(CROWD) : threads,
            nanos);
        chore.budget.spend(snapshotShare + clock.getAsLong() - began);
      }
    }
  }

  private void sampleStack(
      List<ThreadSnapshot> threads, Predicate<ThreadState> states, long nanos) {
    List<ThreadSnapshot> kind = threads.stream().filter(each -> states.test(each.state())).toList();
    if (kind.isEmpty()) {
      return;
    }
    ThreadSnapshot chosen = kind.get(random.nextInt(kind.size()));
    Thread thread = chosen.thread().javaThread();
    FrameTable.Split stack = frameTable.split(ompt.stackOf(thread));
    List<Site> frames = stack.frames();
    if (effort.joinsCallers()
        && !frames.isEmpty()
        && chosen.thread().pool() != null
        && ompt.getParallelInfo(thread, 0).isPresent()) {
      List<Site> logical = frameTable.shared(Frames.fromApplication(ompt.logicalStack(thread)));
      frames =
          !logical.isEmpty()
                  && FrameTable.methodOf(logical.get(0)).equals(FrameTable.methodOf(frames.get(0)))
              ? logical
              : frames;
    }
    // If the thread has moved on, the stack is not that of the activity.
    if (Activity.of(ompt.getState(thread).state()) == Activity.of(chosen.state())
        && frames.size() + stack.leaf().size() > 0) {
      history.add(
          new Row.Sampled(ompt.identityOf(chosen.thread()), chosen.state(), stack.leaf(), frames),
          nanos * kind.size(),
          1);
    }
  }

  private static boolean isAtLock(ThreadState state) {
    return Activity.of(state) == Activity.LOCK;
  }
}
