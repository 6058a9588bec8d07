package jompt.internal.tools.diagnosis.rounds;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.hangs.Hangs;
import jompt.internal.tools.diagnosis.silent.CompensationStorms;
import jompt.internal.tools.diagnosis.silent.Failures;
import jompt.internal.tools.diagnosis.silent.LeakedPools;
import jompt.internal.tools.diagnosis.silent.LockOrder;
import jompt.internal.tools.diagnosis.silent.Pins;
import jompt.internal.tools.diagnosis.silent.QueueGrowth;
import jompt.internal.tools.doctor.notes.Failure;
import jompt.internal.tools.doctor.notes.Nesting;
import jompt.internal.tools.doctor.notes.Surge;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.findings.Finding;
import jompt.ompt.waits.Glance;
import jompt.ompt.waits.WaitSnapshot;

/** Runs the checks and keeps their results. No application thread ever takes its lock. */
public final class Rounds {
  private static final long MILLIS_BETWEEN_LOOKS = 200;

  private final Ompt ompt;
  private final Ledger ledger;
  private final Stalls stalls;
  private final Failures failures = new Failures(this::tasksEndedAt);
  private final LockOrder lockOrder = new LockOrder();
  private final QueueGrowth queueGrowth = new QueueGrowth();
  private final LeakedPools leakedPools = new LeakedPools();
  private final CompensationStorms storms = new CompensationStorms();
  private List<Diagnosis> hangs = List.of();
  private List<Diagnosis> poolFaults = List.of();
  private volatile Map<String, Long> dropped = Map.of();

  /** Takes how long a wait lasts before it is looked into, and where to log findings. */
  public Rounds(Ompt ompt, Duration stall, Consumer<String> log) {
    this.ompt = ompt;
    this.ledger = new Ledger(log);
    this.stalls = new Stalls(stall.toNanos());
  }

  /** Takes what a callback has noted. */
  public synchronized void accept(Object note) {
    if (note instanceof Failure failure) {
      failures.add(failure);
    } else if (note instanceof Nesting nesting) {
      lockOrder.add(nesting);
    } else if (note instanceof Surge surge) {
      storms.add(surge, ompt.waits()::inspect);
    }
  }

  /** Glances at the threads and pools, and returns whether something calls for a closer look. */
  public synchronized boolean glance(boolean isExiting) {
    Glance glance = ompt.waits().glance();
    long now = System.nanoTime();
    poolFaults = new ArrayList<>(queueGrowth.check(glance.pools(), now));
    poolFaults.addAll(leakedPools.check(glance.pools(), now, isExiting));
    poolFaults.addAll(storms.check(glance.pools()));
    stalls.observe(glance, now);
    return stalls.callsForInspection(hangs);
  }

  /** Looks for hangs. Only one that is new needs a second look to confirm it. */
  public synchronized void inspect() throws InterruptedException {
    stalls.inspected();
    WaitSnapshot first = ompt.waits().inspect();
    List<Diagnosis> found = due(Hangs.between(first, first));
    if (!found.stream().allMatch(this::isConfirmed)) {
      Thread.sleep(MILLIS_BETWEEN_LOOKS);
      found = due(Hangs.between(first, ompt.waits().inspect()));
    }
    hangs = found;
  }

  private List<Diagnosis> due(List<Diagnosis> found) {
    return found.stream().filter(each -> stalls.hasLasted(each) || isKnown(each)).toList();
  }

  private boolean isKnown(Diagnosis diagnosis) {
    return hangs.stream().anyMatch(known -> known.key().equals(diagnosis.key()));
  }

  private boolean isConfirmed(Diagnosis diagnosis) {
    return hangs.stream()
        .anyMatch(
            known ->
                known.key().equals(diagnosis.key())
                    && known.finding().proven() == diagnosis.finding().proven());
  }

  /** Clears the hangs that have ended since the last look, and adds none. */
  public synchronized void recheck() {
    if (!hangs.isEmpty()) {
      WaitSnapshot now = ompt.waits().inspect();
      List<String> keys = Hangs.between(now, now).stream().map(Diagnosis::key).toList();
      hangs = hangs.stream().filter(known -> keys.contains(known.key())).toList();
    }
  }

  /** Takes over the hangs that a look on request has found. */
  public synchronized void adopt(Examination examination) {
    hangs = examination.hangs();
  }

  /** Brings the findings up to date, and logs the new ones. */
  public synchronized void publish(boolean isExiting) {
    failures.settle(isExiting);
    List<Diagnosis> current = new ArrayList<>(hangs);
    current.addAll(Pins.check(ompt.waits().pinnings()));
    current.addAll(failures.diagnoses());
    current.addAll(poolFaults);
    current.addAll(lockOrder.diagnoses());
    ledger.update(current, System.nanoTime());
    dropped =
        Map.of(
            "findings", ledger.dropped(),
            "failures", failures.dropped(),
            "lock_orders", lockOrder.dropped());
  }

  /** Returns every finding of the run. */
  public List<Finding> findings() {
    return ledger.findings();
  }

  /** Returns what was given up to stay within bounds. */
  public Map<String, Long> dropped() {
    return dropped;
  }

  private long tasksEndedAt(Site site) {
    return ompt.statistics().tasks().stream()
        .filter(tasks -> tasks.site().equals(site.toString()))
        .mapToLong(tasks -> tasks.completed() + tasks.failed())
        .sum();
  }
}
