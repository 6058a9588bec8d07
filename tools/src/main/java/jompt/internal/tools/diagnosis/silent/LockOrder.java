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
  private static final int MAX_VISITS = 2_000;
  private static final int MAX_FINDINGS = 50;

  /** By the lock that was held, and then by the one that was wanted. */
  private final Map<Long, Map<Long, List<Step>>> steps = new HashMap<>();

  private final Map<Long, Integer> stepsByWantedLock = new HashMap<>();
  private final Deque<Step> oldestFirst = new ArrayDeque<>();
  private final Map<Set<String>, Diagnosis> findings = new LinkedHashMap<>();
  private int visits;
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
        visits = 0;
        extend(new ArrayList<>(List.of(step)));
      }
    }
  }

  private boolean remember(Step step) {
    List<Step> alike =
        steps
            .computeIfAbsent(step.held.lock, unused -> new HashMap<>())
            .computeIfAbsent(step.wanted.lock, unused -> new ArrayList<>(2));
    int variants = 0;
    for (Step known : alike) {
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

  private void extend(List<Step> path) {
    Step last = path.get(path.size() - 1);
    Step first = path.get(0);
    if (last.wanted.lock == first.held.lock) {
      if (blocks(first.held, last.wanted)
          && path.stream().map(Step::threadId).distinct().count() > 1) {
        report(path);
      }
    } else if (path.size() < MAX_CIRCLE) {
      for (List<Step> alike : steps.getOrDefault(last.wanted.lock, Map.of()).values()) {
        for (Step next : alike) {
          if (visits++ >= MAX_VISITS) {
            return;
          }
          if (blocks(next.held, last.wanted)
              && path.stream().allMatch(step -> canOverlap(step, next))) {
            path.add(next);
            extend(path);
            path.remove(path.size() - 1);
          }
        }
      }
    }
  }

  private static boolean blocks(Use held, Use wanted) {
    return !(held.reads && wanted.reads);
  }

  private static boolean canOverlap(Step one, Step other) {
    return one.held.lock != other.held.lock && Collections.disjoint(one.guards, other.guards);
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
                  Words.capitalized(Words.name(step.thread)),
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
    findings.put(
        key, Diagnosis.of(Kind.LOCK_ORDER_INVERSION, key, false, message, threads, origins));
  }

  /** Returns one finding for each set of sites that has made a circle. */
  public List<Diagnosis> diagnoses() {
    return List.copyOf(findings.values());
  }

  /** Returns how many steps were forgotten to make room. */
  public long dropped() {
    return dropped;
  }
}
