package jompt.internal.tools.trace;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the end of a wait with the release that caused it, and draws the arrow.
 *
 * <p>The two sides meet in a table of fixed size, in which a collision only loses an arrow. A lock
 * is entered there once someone has waited for it, so other releases cost one read. The thread that
 * wakes may report before the one that released; whichever comes second draws.
 */
final class WakeUps {
  private static final int SLOTS = 1 << 12;

  /** Above every task's id, which is the id of the arrow from its creation. */
  private static final long FIRST_FLOW = 1L << 62;

  private record Mark(long key, @Nullable Track track, long time, boolean isRelease) {}

  private final AtomicReferenceArray<@Nullable Mark> marks = new AtomicReferenceArray<>(SLOTS);
  private final AtomicLong flows = new AtomicLong(FIRST_FLOW);
  private final TraceWriter writer;

  WakeUps(TraceWriter writer) {
    this.writer = writer;
    // The first use of these loads classes, which a callback may not.
    marks.set(0, new Mark(0, null, 0, false));
    isAwaited(0);
  }

  void awaitLock(long lock) {
    if (!isAwaited(lock)) {
      put(new Mark(lock, null, 0, false));
    }
  }

  boolean isAwaited(long lock) {
    return get(lock) != null;
  }

  void lockReleased(Track releaser, WaitId lock, long now) {
    Mark mark = get(lock.value());
    Track woken = mark == null || mark.isRelease() ? null : mark.track();
    if (mark != null && woken != null) {
      if (woken == releaser) {
        return;
      }
      if (releaser.lastAcquisition < mark.time()) {
        draw(releaser, Math.min(now, mark.time() - 1), woken, mark.time(), lock);
      }
    }
    put(new Mark(lock.value(), releaser, now, true));
  }

  void lockAcquiredAfterWait(Track woken, WaitId lock, long now) {
    if (!drawFrom(get(lock.value()), woken, lock, now)) {
      put(new Mark(lock.value(), woken, now, false));
    }
  }

  void barrierArrived(Track party, long barrier, int phase, long now) {
    party.lastBarrier = barrier;
    party.lastPhase = phase;
    put(new Mark(keyOf(barrier, phase), party, now, true));
    // For threads that await an advance without arriving, whose phase is not known.
    put(new Mark(barrier, party, now, true));
  }

  void barrierLeft(Track woken, WaitId barrier, long now) {
    boolean arrived = woken.lastBarrier == barrier.value();
    woken.lastBarrier = 0;
    long key = arrived ? keyOf(barrier.value(), woken.lastPhase) : barrier.value();
    drawFrom(get(key), woken, barrier, now);
  }

  void draw(Track from, long released, Track to, long woke, @Nullable WaitId object) {
    long flow = flows.incrementAndGet();
    writer.offer(TraceEvent.instant(from, released, "wake", "release", object, flow));
    writer.offer(TraceEvent.instant(to, woke, "wake", "wake up", object, -flow));
  }

  private boolean drawFrom(@Nullable Mark mark, Track woken, WaitId object, long now) {
    if (mark == null || !mark.isRelease() || mark.time() < woken.waitBegan) {
      return false;
    }
    Track releaser = mark.track();
    if (releaser == null || releaser == woken) {
      return false;
    }
    draw(releaser, Math.min(mark.time(), now - 1), woken, now, object);
    return true;
  }

  private @Nullable Mark get(long key) {
    Mark mark = marks.get(slotOf(key));
    return mark != null && mark.key() == key ? mark : null;
  }

  private void put(Mark mark) {
    marks.set(slotOf(mark.key()), mark);
  }

  private static long keyOf(long barrier, int phase) {
    return ~(barrier << 16 | (phase & 0xFFFF));
  }

  private static int slotOf(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & (SLOTS - 1);
  }
}
