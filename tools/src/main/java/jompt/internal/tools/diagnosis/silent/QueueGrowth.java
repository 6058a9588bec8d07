package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.waits.PoolLoad;

/**
 * Finds pools whose queue reaches one new high after another. A batch that is submitted at once and
 * then worked off makes a single high, and is no finding.
 */
public final class QueueGrowth {
  private static final long SECOND = 1_000_000_000L;
  private static final long MIN_NANOS = 5 * SECOND;
  private static final long MAX_NANOS_WITHOUT_HIGH = 3 * SECOND;
  private static final long MIN_GROWTH = 100;
  private static final int MIN_HIGHS = 4;

  private Map<Long, Climb> climbs = new HashMap<>();

  private final LongUnaryOperator shortestQueue;

  /** Takes a way to watch a pool's queue closely for a moment, which returns its least length. */
  public QueueGrowth(LongUnaryOperator shortestQueue) {
    this.shortestQueue = shortestQueue;
  }

  private record Reading(long time, PoolLoad load) {}

  private record Climb(Reading start, Reading high, int highs) {
    static Climb from(Reading reading) {
      return new Climb(reading, reading, 0);
    }

    Climb after(Reading reading) {
      if (reading.load.queued() > high.load.queued()) {
        return new Climb(start, reading, highs + 1);
      }
      boolean isOver =
          highs == 0
              || reading.time - high.time > MAX_NANOS_WITHOUT_HIGH
              || reading.load.queued() <= midpoint();
      return isOver ? from(reading) : this;
    }

    long midpoint() {
      return (start.load.queued() + high.load.queued()) / 2;
    }

    boolean isSustained() {
      return highs >= MIN_HIGHS
          && high.time - start.time >= MIN_NANOS
          && high.load.queued() - start.load.queued() >= MIN_GROWTH;
    }
  }

  /** Takes the pools as they are at {@code now}, and returns those whose queue keeps growing. */
  public List<Diagnosis> check(List<PoolLoad> pools, long now) {
    Map<Long, Climb> next = new HashMap<>();
    List<Diagnosis> diagnoses = new ArrayList<>();
    for (PoolLoad pool : pools) {
      Reading reading = new Reading(now, pool);
      Climb earlier = climbs.get(pool.id());
      Climb climb = earlier == null ? Climb.from(reading) : earlier.after(reading);
      boolean isNew = climb.isSustained() && (earlier == null || !earlier.isSustained());
      if (isNew && shortestQueue.applyAsLong(pool.id()) <= climb.midpoint()) {
        climb = Climb.from(reading);
      }
      next.put(pool.id(), climb);
      if (climb.isSustained()) {
        diagnoses.add(diagnose(climb.start, climb.high));
      }
    }
    climbs = next;
    return diagnoses;
  }

  private static Diagnosis diagnose(Reading start, Reading high) {
    PoolLoad pool = high.load;
    long nanos = high.time - start.time;
    long finished = Math.max(0, pool.progress() - start.load.progress());
    long arrived = finished + pool.queued() - start.load.queued();
    String message =
        ("The queue of %s has grown from %s to %s tasks in %s: about %s tasks a second arrive, and"
                + " its %s %s %s.")
            .formatted(
                Words.pool(pool.identity()),
                start.load.queued(),
                pool.queued(),
                Figures.duration(nanos),
                Math.round((double) arrived * SECOND / nanos),
                Figures.count(pool.workers(), "thread"),
                Words.verb(pool.workers(), "finishes", "finish"),
                Math.round((double) finished * SECOND / nanos));
    return Diagnosis.of(
        Kind.QUEUE_GROWTH, pool.id(), message, List.of(), Words.siteOf(pool.identity()));
  }
}
