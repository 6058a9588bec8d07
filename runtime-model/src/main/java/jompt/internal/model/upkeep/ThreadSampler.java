package jompt.internal.model.upkeep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.model.counters.Ledger;
import jompt.internal.model.counters.Series;
import jompt.internal.model.inquiry.Accountant;
import jompt.internal.model.inquiry.Carriers;
import jompt.internal.model.inquiry.States;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.ThreadState;

/**
 * Looks at what threads do now, for the waits that no hook sees. Each sample takes the next few
 * hundred threads in turn, so it costs no more because there are more.
 */
final class ThreadSampler {
  private static final int THREADS_PER_SAMPLE = 256;
  private static final int MAX_STALLED = 2_000;

  private final Model model;
  private final Accountant accountant;
  private final MonitorSampler monitors;
  private final ResourceSampler resources;
  private final Ledger ledger;

  private List<ThreadRecord> threads = List.of();
  private int threadsVersion;
  private int next;
  private long lastBusy;
  private long lastChange;
  private long movesOfRound;
  private long movesOfLastRound;
  private List<Thread> stalled = new ArrayList<>();
  private Map<Series, Integer> atMonitors = new HashMap<>();

  ThreadSampler(Model model, Accountant accountant) {
    this.model = model;
    this.accountant = accountant;
    ledger = model.totals.openLedger();
    monitors = new MonitorSampler(model, ledger);
    resources = new ResourceSampler(model, ledger);
  }

  /** Returns the coarse time at which a thread was last seen to run, or to be held up. */
  long lastBusy() {
    return lastBusy;
  }

  /** Accounts for the last {@code elapsed} nanoseconds, unless a reader is at work. */
  boolean trySample(long elapsed) {
    if (model.threads.size() < threads.size() / 2) {
      // The rest of this round would only keep records alive that are done with.
      next = 0;
      atMonitors.clear();
      stalled.clear();
    }
    if (next == 0 && model.threads.version() != threadsVersion) {
      threadsVersion = model.threads.version();
      threads = model.threads.all();
      lastChange = model.clock.coarse();
    }
    List<ThreadRecord> turn =
        threads.subList(next, Math.min(threads.size(), next + THREADS_PER_SAMPLE));
    long nanos =
        elapsed * Math.max(1, (threads.size() + THREADS_PER_SAMPLE - 1) / THREADS_PER_SAMPLE);
    if (!accountant.trySample(turn, nanos)) {
      return false;
    }
    look(turn, nanos);
    Carriers.sample(model, ledger, elapsed);
    next += turn.size();
    if (next == threads.size()) {
      endRound();
    }
    return true;
  }

  private void look(List<ThreadRecord> turn, long nanos) {
    List<ThreadRecord> blocked = new ArrayList<>();
    List<ThreadRecord> others = new ArrayList<>();
    for (ThreadRecord thread : turn) {
      if (model.platform.hasTerminated(thread.thread)) {
        // Its own end was not seen, as when it failed to start.
        model.threads.end(thread);
      } else if (thread.time.group() != null) {
        boolean isAtMonitor = States.isAtMonitor(thread);
        (isAtMonitor ? blocked : others).add(thread);
        boolean runs =
            thread.top().state.isWork() && thread.lastSeenBlocked < thread.lastSeenRunning;
        lastBusy = runs || isAtMonitor || isContending(thread) ? model.clock.coarse() : lastBusy;
        lastChange = runs ? model.clock.coarse() : lastChange;
        movesOfRound += thread.moves();
        if (thread.virtual
            && stalled.size() < MAX_STALLED
            && (isAtMonitor || isContending(thread))) {
          stalled.add(thread.thread);
        }
      }
    }
    if (model.counts) {
      monitors
          .sample(blocked, others, nanos)
          .forEach((monitor, waiting) -> atMonitors.merge(monitor, waiting, Integer::sum));
      resources.sample(others, nanos);
    }
  }

  private static boolean isContending(ThreadRecord thread) {
    Scope top = thread.top();
    return top instanceof Wait wait
        && (wait.contendedSeries() != null
            || wait.currentState() == ThreadState.WAIT_LOCK
            || top.state == ThreadState.WAIT_BARRIER_EXPLICIT);
  }

  private void endRound() {
    next = 0;
    lastChange = movesOfRound == movesOfLastRound ? lastChange : model.clock.coarse();
    movesOfLastRound = movesOfRound;
    movesOfRound = 0;
    model.stillNanos = model.clock.coarse() - lastChange;
    model.stalledVirtualThreads = stalled;
    accountant.setWaitingAtMonitors(atMonitors);
    stalled = new ArrayList<>();
    atMonitors = new HashMap<>();
  }
}
