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
  /** How long a pipe that nobody has opened yet may hold up the application. */
  static final Duration PATIENCE_WITHOUT_READER = Duration.ofSeconds(1);

  static final String NO_READER = "nothing reads the pipe";

  /** A longer gap between two looks at the clock means that the whole JVM was paused. */
  private static final long LONGEST_STEP_NANOS = 100_000_000;

  private final MpscAtomicArrayQueue<Event> events;
  private final long patienceNanos;
  private volatile @Nullable String abandonedBecause;
  private volatile long taken;
  private volatile boolean lacksReader;

  EventQueue(int capacity, Duration patience, boolean lacksReader) {
    events = new MpscAtomicArrayQueue<>(capacity);
    this.lacksReader = lacksReader;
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
      } else if (lacksReader && stalledNanos > PATIENCE_WITHOUT_READER.toNanos()) {
        abandon(NO_READER);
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

  /** The first reason stands. */
  void abandon(String reason) {
    if (abandonedBecause == null) {
      abandonedBecause = reason;
    }
  }

  /** For the writer only, once the file is open. */
  void hasReader() {
    lacksReader = false;
  }

  /** For the writer only. Frees the events that will never be written. */
  void clear() {
    Event dropped;
    do {
      dropped = events.relaxedPoll();
    } while (dropped != null);
  }

  @Nullable String abandonedBecause() {
    return abandonedBecause;
  }
}
