package jompt.internal.tools.diagnosis.hangs;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.ThreadView.Trait;
import jompt.ompt.waits.WaitKind;

/** Finds what keeps alive a JVM that is meant to exit. */
final class BlockedExit {
  private BlockedExit() {}

  static List<Diagnosis> among(Scene scene, List<ThreadView> candidates) {
    List<ThreadView> exiting =
        scene.threads().stream().filter(thread -> thread.is(Trait.EXITING)).toList();
    return exiting.isEmpty()
        ? afterMain(scene, candidates)
        : exiting.stream().flatMap(thread -> inShutdown(scene, thread).stream()).toList();
  }

  /** Returns the threads that the JVM waits for once {@code main} has ended. */
  static List<ThreadView> survivorsOfMain(Scene scene) {
    return scene.jvm().nanosSinceMain() < 0
        ? List.of()
        : scene.threads().stream().filter(thread -> thread.is(Trait.KEEPS_JVM_ALIVE)).toList();
  }

  private static Optional<Diagnosis> inShutdown(Scene scene, ThreadView exiting) {
    List<ThreadView> hooks =
        scene.needsOf(exiting).stream()
            .filter(need -> need.role() == Role.JOINED)
            .flatMap(need -> scene.threads(need.threads()).stream())
            .filter(scene::isBlocked)
            .toList();
    boolean isInKnot =
        hooks.stream()
            .flatMap(hook -> scene.needsOf(hook).stream())
            .anyMatch(need -> need.threads().contains(exiting.id()));
    if (hooks.isEmpty() || isInKnot) {
      return Optional.empty();
    }
    return Optional.of(
        new Draft(Kind.EXIT_BLOCKED, "hook")
            .about(hooks)
            .about(List.of(exiting))
            .say(
                "The JVM is shutting down"
                    + (exiting.frames().isEmpty()
                        ? ""
                        : " since a call" + Sentences.placeOf(exiting))
                    + ", and waits for a shutdown hook.")
            .say(Sentences.about(hooks, hook -> Sentences.culpritOf(scene, hook)))
            .advise(
                "Give every wait in a shutdown hook a short time limit, and stop or interrupt what it waits for first.")
            .finish(false, Scene.longestWait(hooks)));
  }

  private static List<Diagnosis> afterMain(Scene scene, List<ThreadView> candidates) {
    List<ThreadView> survivors = survivorsOfMain(scene);
    Set<Long> open = Set.copyOf(Sentences.idsOf(candidates));
    if (survivors.isEmpty()
        || !survivors.stream()
            .allMatch(thread -> open.contains(thread.id()) && restsForGood(scene, thread))) {
      return List.of();
    }
    // A server may live on purpose by such threads, while daemon threads bring them work.
    boolean areAllIdle =
        survivors.stream().allMatch(thread -> thread.waiting().kind() == WaitKind.IDLE);
    if (areAllIdle
        ? scene.threads().stream().anyMatch(thread -> thread.is(Trait.ACCEPTS))
        : !scene.canNoThreadRun() || scene.jvm().handlesSignals()) {
      return List.of();
    }
    Draft draft =
        new Draft(Kind.EXIT_BLOCKED, "main")
            .say(
                "The main method has ended, and only threads with nothing to do keep the JVM alive.");
    List<PoolView> pools =
        survivors.stream().map(scene::poolOf).filter(Objects::nonNull).distinct().toList();
    pools.stream()
        .map(pool -> pool.load().identity())
        .distinct()
        .limit(4)
        .forEach(
            pool ->
                draft
                    .say(Words.capitalized(Words.pool(pool)) + " was never shut down.")
                    .at(Words.siteOf(pool)));
    List<ThreadView> others =
        survivors.stream().filter(thread -> scene.poolOf(thread) == null).toList();
    draft.say(
        Sentences.about(
            others,
            thread ->
                thread.waiting().kind() == WaitKind.IDLE
                    ? ", for a Timer that was never cancelled"
                    : ""));
    if (!areAllIdle) {
      draft.advise(
          "Tell these threads to stop before main returns, with an interrupt or a last item, or make them daemon threads.");
    }
    return List.of(
        draft
            .about(survivors)
            .finish(false, Math.min(scene.jvm().nanosSinceMain(), Scene.shortestWait(survivors))));
  }

  private static boolean restsForGood(Scene scene, ThreadView thread) {
    WaitKind kind = thread.waiting().kind();
    return (kind == WaitKind.IDLE || kind == WaitKind.CONDITION)
        && scene.isStill(thread)
        && !thread.waiting().isTimed();
  }
}
