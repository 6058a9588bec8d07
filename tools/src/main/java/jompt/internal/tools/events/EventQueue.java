package jompt.internal.tools.events;

import java.io.IOException;
import java.time.Duration;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from the application's threads to the one writer, and loses none.
 *
 * <p>There is one queue for all threads, so that an event never precedes its cause in the log. A
 * thread that finds it full spins: parking inside a hook could deadlock a virtual thread's carrier.
 * Once the queue is abandoned, because the writer failed or made no room for too long, every event
 * is dropped at once and the application runs at full speed.
 */
final class EventQueue {
  private static final int CAPACITY = 1 << 14;

  /** A longer gap between two looks at the clock means that the whole JVM was paused. */
  private static final long LONGEST_STEP_NANOS = 100_000_000;

  private final MpscAtomicArrayQueue<Event> events = new MpscAtomicArrayQueue<>(CAPACITY);
  private final long patienceNanos;
  private volatile @Nullable String abandonedBecause;
  private volatile long taken;

  EventQueue(Duration patience) {
    patienceNanos = patience.toNanos();
  }

  /** For any thread. */
  void put(Event event) {
    try {
      if (abandonedBecause == null && !events.offer(event)) {
        spinUntilAccepted(event);
      }
    } catch (StackOverflowError e) {
      // A slot may have been claimed and left empty, and the writer cannot get past it.
      abandonedBecause = "a thread's stack overflowed";
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Spinners that outnumber the cores starve the writer.
  private void spinUntilAccepted(Event event) {
    long stalledNanos = 0;
    long lastTaken = taken;
    long lastLook = System.nanoTime();
    while (abandonedBecause == null && !events.offer(event)) {
      if (event.mayBeVirtual) {
        Thread.onSpinWait(); // A yield would unmount a virtual thread.
      } else {
        Thread.yield();
      }
      long now = System.nanoTime();
      stalledNanos += Math.min(now - lastLook, LONGEST_STEP_NANOS);
      lastLook = now;
      if (lastTaken != taken) {
        lastTaken = taken;
        stalledNanos = 0;
      } else if (stalledNanos > patienceNanos) {
        abandon("the file takes no more data");
      }
    }
  }

  /** For the writer only. Returns how many events it moved, which is at most {@code limit}. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  int drainTo(EventFormat format, int limit) throws IOException {
    int count = 0;
    while (count < limit) {
      Event event = events.relaxedPoll();
      if (event == null) {
        break;
      }
      format.add(event);
      count++;
    }
    taken += count;
    return count;
  }

  /** Returns false while an event is queued, even one that cannot be drained yet. */
  boolean isEmpty() {
    return events.isEmpty();
  }

  void abandon(String reason) {
    abandonedBecause = reason;
  }

  @Nullable String abandonedBecause() {
    return abandonedBecause;
  }
}
