package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.waits.Clue;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.ThreadView.Trait;
import jompt.ompt.waits.WaitKind;

/** Finds threads that keep a core, an event loop or a carrier from everyone else. */
final class BusyThreads {
  private BusyThreads() {}

  static List<Diagnosis> spinning(Scene scene, List<ThreadView> candidates) {
    Stream<ThreadView> spinners =
        candidates.stream()
            .filter(thread -> thread.waiting().kind() == WaitKind.SPIN && scene.isStill(thread))
            .filter(thread -> !thread.waiting().clues().isEmpty() || scene.canNoThreadRun());
    return Scene.byObject(spinners).stream().map(BusyThreads::spin).toList();
  }

  private static Diagnosis spin(List<ThreadView> threads) {
    ThreadView first = threads.get(0);
    Draft draft =
        new Draft(Kind.SPINNING_THREAD, Scene.objectIdOf(first))
            .about(threads)
            .say(
                Sentences.subject(threads, "burns a core", "each burn a core")
                    + Sentences.placeOf(first)
                    + " "
                    + Sentences.objectOf(first.waiting())
                    + ".");
    List<Clue> clues = first.waiting().clues();
    if (clues.isEmpty()) {
      draft.say("Only another thread could end that loop, and none can run.");
    } else if (clues.get(0).kind() == Clue.Kind.CORRUPT_MAP) {
      draft
          .say(
              "The map's links seem to form a circle, which happens when threads change a map at the same time.")
          .advise(
              "Use a ConcurrentHashMap or a ConcurrentSkipListMap, or guard every access to this map, reads too, with one lock.");
    } else {
      draft
          .say(
              "The loop changes nothing and reads no volatile field, so it need never see another thread's write.")
          .advise("Make the field volatile, or better, wait with a latch or a future.");
    }
    return draft.finish(false, Scene.longestWait(threads));
  }

  static List<Diagnosis> onEventLoops(Scene scene, List<ThreadView> candidates) {
    Stream<ThreadView> blocked =
        candidates.stream()
            .filter(
                thread ->
                    thread.is(Trait.EVENT_LOOP)
                        && (scene.isBlocked(thread) || scene.keeps(thread, Trait.IN_ONE_CALL)));
    return blocked
        .collect(
            Collectors.groupingBy(BusyThreads::methodOf, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(threads -> eventLoop(scene, threads))
        .toList();
  }

  private static Diagnosis eventLoop(Scene scene, List<ThreadView> threads) {
    ThreadView first = threads.get(0);
    PoolView pool = scene.poolOf(first);
    Draft draft =
        new Draft(Kind.EVENT_LOOP_BLOCKED, methodOf(first))
            .about(threads)
            .say(
                (threads.size() == 1 ? "An event loop" : threads.size() + " event loops")
                    + (pool == null ? "" : " of " + Words.pool(pool.load().identity()))
                    + " can serve no connection and no task.");
    if (first.waiting().kind() == WaitKind.NONE) {
      draft.say(
          Sentences.subject(threads, "was", "were")
              + " inside one call of the application's in every sample, last"
              + Sentences.placeOf(first)
              + ".");
    } else {
      draft.say(Sentences.about(threads, thread -> Sentences.culpritOf(scene, thread)));
    }
    return draft.finish(false, Scene.longestWait(threads));
  }

  /**
   * A thread that runs moves among its inner frames, so its outermost one of the application's
   * counts.
   */
  private static String methodOf(ThreadView thread) {
    List<Site> own =
        thread.frames().stream()
            .filter(frame -> Frames.ownerOf(frame.className()) == Frames.Owner.APPLICATION)
            .toList();
    if (own.isEmpty()) {
      return Sentences.placeOf(thread);
    }
    Site site = own.get(thread.waiting().kind() == WaitKind.NONE ? own.size() - 1 : 0);
    return site.className() + "." + site.methodName();
  }

  static List<Diagnosis> pinned(Scene scene, List<ThreadView> candidates) {
    Map<Site, List<ThreadView>> bySite =
        candidates.stream()
            .filter(thread -> thread.isPinned() && scene.isBlocked(thread))
            .collect(
                Collectors.groupingBy(
                    thread -> thread.frames().isEmpty() ? Site.UNKNOWN : thread.frames().get(0),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Diagnosis> found = new ArrayList<>();
    bySite.forEach(
        (site, threads) ->
            found.add(
                new Draft(Kind.PINNED_VIRTUAL_THREAD, site)
                    .at(List.of(site))
                    .about(threads)
                    .say(Sentences.about(threads, thread -> ""))
                    .say(
                        "A virtual thread that waits there keeps its carrier thread from all others.")
                    .finish(false, Scene.longestWait(threads))));
    return found;
  }
}
