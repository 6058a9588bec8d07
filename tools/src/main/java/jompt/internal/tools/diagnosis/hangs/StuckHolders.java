package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.ThreadView.Trait;
import jompt.ompt.waits.WaitKind;

/** Finds locks whose holder is stuck on something that is no part of the wait-for graph. */
final class StuckHolders {
  private static final int MAX_CHAIN = 4;

  private StuckHolders() {}

  static List<Diagnosis> among(Scene scene, List<ThreadView> candidates) {
    Map<Long, List<ThreadView>> waitersByHolder = new LinkedHashMap<>();
    for (List<ThreadView> waiters :
        Scene.byObject(
            candidates.stream()
                .filter(thread -> Scene.AT_A_LOCK.contains(thread.waiting().kind())))) {
      // Each release wakes the first in line, so a lock that changes hands has a waiter that moves.
      if (waiters.stream().noneMatch(scene::hasWaitedAnew)) {
        for (ThreadView waiter : waiters) {
          scene.needsOf(waiter).stream()
              .filter(need -> need.role() != Role.AHEAD && need.threads().size() == 1)
              .forEach(
                  need ->
                      waitersByHolder
                          .computeIfAbsent(need.threads().get(0), unused -> new ArrayList<>())
                          .add(waiter));
        }
      }
    }
    List<Diagnosis> found = new ArrayList<>();
    waitersByHolder.forEach(
        (id, waiters) -> {
          ThreadView holder = scene.thread(id);
          if (holder != null
              && !Scene.AT_A_LOCK.contains(holder.waiting().kind())
              && isStuck(scene, holder, MAX_CHAIN)) {
            found.add(diagnose(scene, holder, waiters));
          }
        });
    return found;
  }

  /** A holder that waits for an item, on behalf of others that want one too, is merely idle. */
  private static boolean isStuck(Scene scene, ThreadView thread, int depth) {
    if (!scene.isBlocked(thread) || thread.waiting().kind() == WaitKind.CONDITION) {
      return scene.keeps(thread, Trait.IN_TIGHT_LOOP);
    }
    List<Need> needs = scene.needsOf(thread);
    return needs.isEmpty()
        || (depth > 0
            && needs.stream()
                .anyMatch(
                    need ->
                        need.pools().isEmpty()
                            && scene.threads(need.threads()).stream()
                                .allMatch(next -> isStuck(scene, next, depth - 1))));
  }

  private static Diagnosis diagnose(Scene scene, ThreadView holder, List<ThreadView> waiters) {
    Draft draft = new Draft(Kind.STUCK_HOLDER, holder.id()).about(List.of(holder)).about(waiters);
    WaitKind kind = holder.waiting().kind();
    if (kind == WaitKind.NONE) {
      draft.say(
          Words.subject(holder.name())
              + " runs in a loop"
              + Sentences.placeOf(holder)
              + ", where every sample found it.");
    } else {
      draft.say(
          Sentences.about(
              List.of(holder),
              thread ->
                  Sentences.culpritOf(scene, thread)
                      + (kind == WaitKind.IO ? ", and nothing moves there" : "")));
    }
    if (kind == WaitKind.NONE || kind == WaitKind.SPIN) {
      draft.advise(
          "Check that this loop can end, and that it does not wait for a thread which needs the lock. Do long work outside the lock.");
    } else if (kind == WaitKind.SLEEP) {
      draft.advise(
          "Let go of the lock before you sleep, or wait on a Condition, which does so for you.");
    }
    String ending =
        (waiters.get(0).waiting().kind() == WaitKind.CLASS_INIT
            ? ", which that thread is initializing"
            : ", which that thread holds");
    return draft
        .say(Sentences.about(waiters, waiter -> ending))
        .finish(false, Math.min(holder.waiting().nanos(), Scene.longestWait(waiters)));
  }
}
