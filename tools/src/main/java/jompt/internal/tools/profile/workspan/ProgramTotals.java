package jompt.internal.tools.profile.workspan;

import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Adds up the threads of the whole program. One that ends is added at once; the others when asked.
 */
final class ProgramTotals {
  private static final int MAX_LIVING = 8_192;

  /** {@code elapsedNanos} is the part of the work that no CPU clock measured. */
  record Sum(
      long workNanos, long elapsedNanos, long barrierLagNanos, Chain longest, LockTimes locks) {
    Sum plus(ThreadRun thread, long now) {
      long work = thread.clock.read(thread.workWatch, now);
      Strand current = thread.current();
      Chain own =
          current == null ? thread.longest : thread.longest.join(current.chainInProgram(now));
      LockTimes both = new LockTimes();
      both.addAll(locks);
      both.addAll(thread.locks);
      return new Sum(
          workNanos + work,
          elapsedNanos + (thread.clock.isElapsedTime() ? work : 0),
          barrierLagNanos + thread.barrierLagNanos,
          longest.join(own),
          both);
    }
  }

  private final AtomicReference<Sum> ended =
      new AtomicReference<>(new Sum(0, 0, 0, Chain.EMPTY, new LockTimes()));
  private final ConcurrentLinkedQueue<ThreadRun> living = new ConcurrentLinkedQueue<>();
  private final AtomicInteger livingCount = new AtomicInteger();

  /** Has a thread counted even before it ends, if there is room. */
  void watch(ThreadRun thread) {
    if (livingCount.get() < MAX_LIVING) {
      livingCount.incrementAndGet();
      living.add(thread);
    }
  }

  void end(ThreadRun thread, long now) {
    thread.finishCurrent(now);
    thread.hasEnded = true;
    Sum known;
    do {
      known = Objects.requireNonNull(ended.get());
    } while (!ended.compareAndSet(known, known.plus(thread, now)));
  }

  /** Returns the sum so far. It may miss a thread that ends meanwhile, but counts none twice. */
  synchronized Sum read(long now) {
    Sum sum = Objects.requireNonNull(ended.get());
    for (Iterator<ThreadRun> threads = living.iterator(); threads.hasNext(); ) {
      ThreadRun thread = threads.next();
      if (thread.hasEnded) {
        threads.remove();
        livingCount.decrementAndGet();
      } else {
        sum = sum.plus(thread, now);
      }
    }
    return sum;
  }
}
