package jompt.internal.tools.doctor;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jompt.internal.tools.diagnosis.rounds.Examination;
import jompt.internal.tools.diagnosis.rounds.Rounds;
import jompt.internal.tools.diagnosis.silent.LeakedPools;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.Ompt;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * The doctor's thread: makes its {@link Rounds}, and takes the notes that callbacks leave. It loads
 * none of the checks until the first round, so a short-lived JVM never pays for them.
 */
final class Watchman implements Runnable {
  private static final int MAX_NOTES = 4_096;
  private static final long MIN_PERIOD_NANOS = 25_000_000L;
  private static final long MAX_PERIOD_NANOS = 1_000_000_000L;
  private static final long LATEST_FIRST_GLANCE_NANOS = 3 * MAX_PERIOD_NANOS;

  /** With very many threads it glances less often, so as to take about 1% of one core at most. */
  private static final int REST_PER_GLANCE = 100;

  private static final long MAX_REST_NANOS = 5 * MAX_PERIOD_NANOS;

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

  private final Ompt ompt;
  private final Duration stall;
  private final FindingEngine engine;
  private final Consumer<String> log;
  private final Thread thread;
  private final MpscAtomicArrayQueue<Object> notes = new MpscAtomicArrayQueue<>(MAX_NOTES);
  private final AtomicLong droppedNotes = new AtomicLong();
  private final AtomicInteger pools = new AtomicInteger();
  private volatile @Nullable Rounds lazyRounds;
  private volatile boolean isStopped;
  private boolean hasComplained;

  Watchman(Ompt ompt, Duration stall, FindingEngine engine, Consumer<String> log) {
    this.engine = engine;
    this.ompt = ompt;
    this.stall = stall;
    this.log = log;
    this.thread = ompt.newUnwatchedThread("jompt-doctor", this);
  }

  void start() {
    // Runs the queue's code once, so that no callback has to load any of it.
    leave(this, false);
    notes.relaxedPoll();
    thread.start();
  }

  /** Hands over a note. It is safe in a callback. */
  void leave(Object note, boolean isUrgent) {
    if (!notes.offer(note)) {
      droppedNotes.incrementAndGet();
    } else if (isUrgent || notes.size() == MAX_NOTES / 8 || notes.size() == MAX_NOTES / 2) {
      LockSupport.unpark(thread);
    }
  }

  void countPool() {
    if (pools.get() < LeakedPools.MIN_POOLS) {
      pools.incrementAndGet();
    }
  }

  @Override
  public void run() {
    long period = Math.max(MIN_PERIOD_NANOS, Math.min(MAX_PERIOD_NANOS, stall.toNanos() / 4));
    // The first glance loads the checks, which is best not done while the application starts.
    long nextGlance =
        System.nanoTime()
            + Math.max(period, Math.min(LATEST_FIRST_GLANCE_NANOS, stall.toNanos() / 4));
    long lastCost = 0;
    long lastGlance = System.nanoTime();
    while (!isStopped) {
      Threads.rest(nextGlance - System.nanoTime());
      long start = System.nanoTime();
      boolean isDue = start - nextGlance >= 0;
      // Waits that merely last have been looked into by then.
      if (isDue
          && notes.isEmpty()
          && ompt.stillNanos() / 2 > stall.toNanos()
          && Threads.mayStayAsleep(ompt, start - lastGlance)) {
        nextGlance = start + period;
        continue;
      }
      lastGlance = isDue ? start : lastGlance;
      long cost = isStopped ? 0 : makeRound(isDue);
      if (isDue) {
        // The lesser of two, so that class loading or a collection does not pass for the cost.
        long rest = Math.min(MAX_REST_NANOS, REST_PER_GLANCE * Math.min(cost, lastCost));
        nextGlance = System.nanoTime() + Math.max(period, rest);
        lastCost = cost;
      }
    }
  }

  /** Returns the CPU time that the glance took. */
  private long makeRound(boolean withGlance) {
    long cost = 0;
    try {
      takeNotes();
      if (withGlance && rounds().callsForGlance()) {
        boolean callsForInspection = rounds().glance(false);
        cost = ompt.waits().lastCostNanos();
        if (callsForInspection) {
          rounds().inspect();
        }
      }
      rounds().publish(false);
    } catch (InterruptedException | OutOfMemoryError tryAgainNextRound) {
      return cost;
    } catch (RuntimeException | LinkageError fault) {
      complain(fault);
    }
    return cost;
  }

  private void complain(Throwable fault) {
    if (!hasComplained) {
      hasComplained = true;
      log.accept("the doctor could not look, and may miss hangs: " + fault);
    }
  }

  private synchronized void takeNotes() {
    // A strict poll would spin for ever on a note whose sender ran out of stack half-way.
    Object note;
    for (int taken = 0; taken < 4 * MAX_NOTES && (note = notes.relaxedPoll()) != null; taken++) {
      rounds().accept(note);
    }
    if (droppedNotes.get() > 0) {
      rounds().noteLoss();
    }
  }

  private synchronized Rounds rounds() {
    Rounds rounds = lazyRounds;
    if (rounds == null) {
      rounds = new Rounds(ompt, stall, engine);
      lazyRounds = rounds;
    }
    return rounds;
  }

  Examination examine(Duration between) throws InterruptedException {
    Examination examination = Examination.of(ompt.waits(), between);
    takeNotes();
    rounds().adopt(examination);
    rounds().publish(false);
    return examination;
  }

  /** Ends the thread and makes the last round. */
  void stop() {
    isStopped = true;
    LockSupport.unpark(thread);
    Threads.awaitEnd(thread, STOP_PATIENCE);
    boolean needsGlance =
        lazyRounds != null || pools.get() >= LeakedPools.MIN_POOLS || !notes.isEmpty();
    // A thread that is still there is stuck, and may hold the locks that a last round needs.
    if (!thread.isAlive() && (needsGlance || !ompt.waits().pinnings().isEmpty())) {
      boolean isExiting = isExiting();
      takeNotes();
      rounds().glance(isExiting);
      rounds().recheck();
      rounds().publish(isExiting);
    }
  }

  /** After a detach the application runs on, and may yet read its futures. */
  private boolean isExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
      return false;
    } catch (IllegalStateException shutdownInProgress) {
      return true;
    }
  }

  Map<String, Long> dropped() {
    Rounds rounds = lazyRounds;
    Map<String, Long> dropped = new HashMap<>(rounds == null ? Map.of() : rounds.dropped());
    dropped.put("doctor_notes", droppedNotes.get());
    return dropped;
  }
}
