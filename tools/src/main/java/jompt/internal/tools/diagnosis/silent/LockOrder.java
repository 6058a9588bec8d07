package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.doctor.notes.Nesting;
import jompt.ompt.LockUse;
import jompt.ompt.Site;
import jompt.ompt.WaitId;

/**
 * Finds locks that are taken in orders which form a circle. A circle is left out if it cannot
 * close: when one thread made all of it, when two of its steps were under one further lock, or when
 * a lock in it is only read on both sides.
 */
public final class LockOrder {
  static final int MAX_STEPS = 10_000;
  private static final int MAX_VARIANTS = 4;
  private static final int MAX_CIRCLE = 6;
  private static final int MAX_STEPS_OF_A_PAIR = 16;

  /** A search may look at this many steps at once, but on average only at a few. */
  private static final int MAX_VISITS = 2_000;

  private static final int VISITS_PER_STEP = 40;
  private static final int MAX_SAVED_VISITS = 100 * MAX_VISITS;
  private static final int MAX_FINDINGS = 50;

  /** By the lock that was held, and then by the one that was wanted. */
  private final Map<Long, Map<Long, List<Step>>> steps = new HashMap<>();

  private final Map<Long, Integer> stepsByWantedLock = new HashMap<>();
  private final Deque<Step> oldestFirst = new ArrayDeque<>();
  private final Map<Set<String>, Diagnosis> findings = new LinkedHashMap<>();
  private int savedVisits = MAX_SAVED_VISITS;
  private int visitsLeft;
  private long dropped;

  private record Use(long lock, WaitId waitId, boolean reads) {
    Use(LockUse use) {
      this(use.lock().value(), use.lock(), use.shared());
    }
  }

  /** One thread's step from a lock that it held to one that it wanted. */
  private record Step(
      Use held, Use wanted, Set<Long> guards, long threadId, String thread, Site site) {}

  /** Adds a nesting, and looks for the circles that it closes. */
  public void add(Nesting nesting) {
    Use wanted = new Use(nesting.wanted());
    Set<Long> guards = new HashSet<>();
    for (LockUse use : nesting.held()) {
      if (!use.shared()) {
        guards.add(use.lock().value());
      }
    }
    Set<Long> shared = Set.copyOf(guards);
    for (LockUse use : nesting.held()) {
      Use held = new Use(use);
      Step step =
          new Step(held, wanted, shared, nesting.threadId(), nesting.thread(), nesting.site());
      // A circle comes back to the held lock, so there is none unless some step wants that.
      if (remember(step) && stepsByWantedLock.containsKey(held.lock)) {
        search(step);
      }
    }
  }

  private boolean remember(Step step) {
    List<Step> alike =
        steps
            .computeIfAbsent(step.held.lock, unused -> new HashMap<>())
            .computeIfAbsent(step.wanted.lock, unused -> new ArrayList<>(2));
    int variants = 0;
    int fewestGuards = Integer.MAX_VALUE;
    for (Step known : alike) {
      fewestGuards = Math.min(fewestGuards, known.guards.size());
      if (known.guards.equals(step.guards)) {
        boolean isRepeat =
            known.threadId == step.threadId
                && known.held.reads == step.held.reads
                && known.wanted.reads == step.wanted.reads;
        variants += isRepeat ? MAX_VARIANTS : 1;
      }
    }
    if (variants >= MAX_VARIANTS) {
      return false;
    }
    if (alike.size() >= MAX_STEPS_OF_A_PAIR && step.guards.size() >= fewestGuards) {
      dropped++;
      return false;
    }
    alike.add(step);
    stepsByWantedLock.merge(step.wanted.lock, 1, Integer::sum);
    oldestFirst.add(step);
    if (oldestFirst.size() > MAX_STEPS) {
      forget(oldestFirst.pop());
    }
    return true;
  }

  private void forget(Step oldest) {
    Map<Long, List<Step>> fromHeld = Objects.requireNonNull(steps.get(oldest.held.lock));
    List<Step> alike = Objects.requireNonNull(fromHeld.get(oldest.wanted.lock));
    alike.remove(0);
    if (alike.isEmpty()) {
      fromHeld.remove(oldest.wanted.lock);
    }
    if (fromHeld.isEmpty()) {
      steps.remove(oldest.held.lock);
    }
    stepsByWantedLock.computeIfPresent(
        oldest.wanted.lock, (lock, count) -> count == 1 ? null : count - 1);
    dropped++;
  }

  private void search(Step first) {
    savedVisits = Math.min(MAX_SAVED_VISITS, savedVisits + VISITS_PER_STEP);
    int allowed = Math.min(MAX_VISITS, savedVisits);
    visitsLeft = allowed;
    extend(new ArrayList<>(List.of(first)));
    savedVisits -= allowed - visitsLeft;
    dropped += visitsLeft == 0 ? 1 : 0;
  }

  private void extend(List<Step> path) {
    Step last = path.get(path.size() - 1);
    Step first = path.get(0);
    if (last.wanted.lock == first.held.lock) {
      if (blocks(first.held, last.wanted)
          && path.stream().map(Step::threadId).distinct().count() > 1) {
        report(path);
      }
      return;
    }
    Map<Long, List<Step>> onward = steps.getOrDefault(last.wanted.lock, Map.of());
    // The steps that close the circle are tried first, and whatever the search has cost.
    tryEach(path, onward.getOrDefault(first.held.lock, List.of()));
    for (Map.Entry<Long, List<Step>> next : onward.entrySet()) {
      if (visitsLeft == 0 || path.size() + 1 >= MAX_CIRCLE) {
        return;
      }
      visitsLeft--;
      if (next.getKey() != first.held.lock && steps.containsKey(next.getKey())) {
        tryEach(path, next.getValue());
      }
    }
  }

  private void tryEach(List<Step> path, List<Step> candidates) {
    for (Step next : candidates) {
      visitsLeft = Math.max(0, visitsLeft - 1);
      if (blocks(next.held, path.get(path.size() - 1).wanted) && canOverlap(path, next)) {
        path.add(next);
        extend(path);
        path.remove(path.size() - 1);
      }
    }
  }

  private static boolean blocks(Use held, Use wanted) {
    return !(held.reads && wanted.reads);
  }

  private static boolean canOverlap(List<Step> path, Step next) {
    for (Step step : path) {
      if (step.held.lock == next.held.lock || !Collections.disjoint(step.guards, next.guards)) {
        return false;
      }
    }
    return true;
  }

  private void report(List<Step> circle) {
    List<String> sites = circle.stream().map(step -> step.site.toString()).toList();
    Set<String> key = new TreeSet<>(sites);
    if (findings.containsKey(key) || findings.size() >= MAX_FINDINGS) {
      return;
    }
    List<String> sentences = new ArrayList<>();
    List<String> origins = new ArrayList<>();
    for (int i = 0; i < circle.size(); i++) {
      Step step = circle.get(i);
      sentences.add(
          "%s asked at %s for lock %s while it held lock %s (%s)."
              .formatted(
                  Words.subject(step.thread),
                  step.site,
                  (char) ('A' + (i + 1) % circle.size()),
                  (char) ('A' + i),
                  step.held.waitId.name()));
      origins.add(step.held.waitId.name());
    }
    sentences.add("If that ever happens at the same time, they deadlock.");
    origins.addAll(0, sites);
    List<String> threads = circle.stream().map(Step::thread).toList();
    String message = String.join(" ", sentences);
    findings.put(key, Diagnosis.of(Kind.LOCK_ORDER_INVERSION, key, message, threads, origins));
  }

  /** Returns one finding for each set of sites that has made a circle. */
  public List<Diagnosis> diagnoses() {
    return List.copyOf(findings.values());
  }

  /** Returns how many steps were forgotten to make room, or not followed to their end. */
  public long dropped() {
    return dropped;
  }
}
