package jompt.internal.tools.diagnosis.rounds;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
import jompt.internal.tools.findings.FindingEngine;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.findings.Finding;
import jompt.ompt.waits.Glance;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.WaitSnapshot;

/** Runs the checks and keeps their results. No application thread ever takes its lock. */
public final class Rounds {
  private static final long MILLIS_BETWEEN_LOOKS = 200;
  private static final int READINGS_OF_A_QUEUE = 12;

  private final Ompt ompt;
  private final Duration stall;
  private final FindingEngine engine;
  private final Stalls stalls;
  private final Failures failures = new Failures(this::tasksEndedAt);
  private final Pins pins = new Pins();
  private final LockOrder lockOrder = new LockOrder();
  private final QueueGrowth queueGrowth = new QueueGrowth(this::shortestQueueOf);
  private final LeakedPools leakedPools = new LeakedPools();
  private final CompensationStorms storms = new CompensationStorms();
  private Set<Long> lasting = Set.of();
  private List<Diagnosis> hangs = List.of();
  private List<Diagnosis> poolFaults = List.of();
  private volatile Map<String, Long> dropped = Map.of();

  /** Takes how long a wait lasts before it is looked into, and who is told of findings. */
  public Rounds(Ompt ompt, Duration stall, FindingEngine engine) {
    this.ompt = ompt;
    this.stall = stall;
    this.engine = engine;
    this.stalls = new Stalls(stall.toNanos());
  }

  /** Takes what a callback has noted. */
  public synchronized void accept(Object note) {
    if (note instanceof Failure failure) {
      failures.add(failure, System.nanoTime());
    } else if (note instanceof Nesting nesting) {
      lockOrder.add(nesting);
    } else if (note instanceof Surge surge) {
      storms.add(surge, () -> ompt.waits().inspect(Duration.ZERO));
    }
  }

  /** Takes word that some notes were lost on their way. */
  public synchronized void noteLoss() {
    failures.noteLoss();
  }

  /** Returns false for a JVM that has stood still for so long that all about it is known. */
  public synchronized boolean callsForGlance() {
    long now = System.nanoTime();
    return stalls.callsForGlance(ompt.waits().unchangedNanos(), now);
  }

  /** Glances at the threads and pools, and returns whether something calls for a closer look. */
  public synchronized boolean glance(boolean isExiting) {
    Glance glance = ompt.waits().glance(stall);
    long now = System.nanoTime();
    poolFaults = new ArrayList<>(queueGrowth.check(glance.pools(), now));
    poolFaults.addAll(leakedPools.check(glance.pools(), now, isExiting));
    poolFaults.addAll(storms.check(glance.pools()));
    lasting = glance.lasting();
    return stalls.callsForInspection(lasting, !hangs.isEmpty(), now);
  }

  /**
   * Reads a queue at random moments: glances at even gaps may meet a swinging one only at its
   * peaks.
   */
  private long shortestQueueOf(long poolId) {
    long shortest = Long.MAX_VALUE;
    for (int i = 0; i < READINGS_OF_A_QUEUE; i++) {
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(40_000_000));
      shortest =
          Math.min(
              shortest,
              ompt.waits().loads().stream()
                  .filter(pool -> pool.id() == poolId)
                  .mapToLong(PoolLoad::queued)
                  .findAny()
                  .orElse(0));
    }
    return shortest;
  }

  /** Looks for hangs. Only one that is new needs a second look to confirm it. */
  public synchronized void inspect() throws InterruptedException {
    WaitSnapshot first = ompt.waits().inspect(stall);
    stalls.inspected(lasting, System.nanoTime(), ompt.waits().lastCostNanos());
    List<Diagnosis> seen = Hangs.between(first, first);
    List<Diagnosis> found = due(seen);
    if (!found.stream().allMatch(this::isConfirmed)) {
      Thread.sleep(MILLIS_BETWEEN_LOOKS);
      // What falls due only now has not been looked into twice, and may yet prove to be another
      // kind.
      Set<String> keys = found.stream().map(Diagnosis::key).collect(Collectors.toSet());
      found =
          due(Hangs.between(first, ompt.waits().inspect(stall))).stream()
              .filter(each -> keys.contains(each.key()))
              .toList();
    }
    hangs = found;
    if (found.size() < seen.size()) {
      stalls.reopen();
    }
  }

  private List<Diagnosis> due(List<Diagnosis> found) {
    return found.stream().filter(each -> each.nanos() >= stall.toNanos() || isKnown(each)).toList();
  }

  private boolean isKnown(Diagnosis diagnosis) {
    return diagnosis.nanos() > 0
        && hangs.stream()
            .anyMatch(
                known ->
                    known.key().equals(diagnosis.key())
                        && (known.finding().proven() || known.nanos() <= diagnosis.nanos()));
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
      WaitSnapshot now = ompt.waits().inspect(stall);
      List<String> keys = Hangs.between(now, now).stream().map(Diagnosis::key).toList();
      hangs = hangs.stream().filter(known -> keys.contains(known.key())).toList();
    }
  }

  /** Takes over the hangs that a look on request has found. */
  public synchronized void adopt(Examination examination) {
    hangs = examination.hangs();
    stalls.reopen();
  }

  /** Tells the engine all that holds now. */
  public synchronized void publish(boolean isExiting) {
    long now = System.nanoTime();
    failures.settle(isExiting, now);
    Map<String, Finding> current = new LinkedHashMap<>();
    Stream.of(
            hangs,
            pins.check(ompt.waits().pinnings(), now),
            failures.diagnoses(now),
            poolFaults,
            lockOrder.diagnoses())
        .flatMap(List::stream)
        .forEach(diagnosis -> current.putIfAbsent(diagnosis.key(), diagnosis.finding()));
    engine.update("doctor", current);
    dropped = Map.of("failures", failures.dropped(), "lock_orders", lockOrder.dropped());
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
