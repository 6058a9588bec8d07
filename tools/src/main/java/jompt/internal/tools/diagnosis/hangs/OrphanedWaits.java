package jompt.internal.tools.diagnosis.hangs;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.waits.Clue;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;

/** Finds waits that nobody is left to end. */
final class OrphanedWaits {
  private static final Set<WaitKind> WAYS_TO_AWAIT_A_SIGNAL =
      EnumSet.of(
          WaitKind.LATCH,
          WaitKind.FUTURE,
          WaitKind.CONDITION,
          WaitKind.SEMAPHORE,
          WaitKind.JOIN,
          WaitKind.PARK,
          WaitKind.GROUP);

  private OrphanedWaits() {}

  /** Returns the waits of which it is known what became of whoever should have ended them. */
  static List<Diagnosis> withClues(Scene scene, List<ThreadView> candidates) {
    Stream<ThreadView> orphans =
        candidates.stream()
            .filter(
                thread ->
                    scene.isStill(thread)
                        && thread.waiting().kind() != WaitKind.SPIN
                        && !thread.waiting().clues().isEmpty());
    return Scene.byObject(orphans).stream().map(OrphanedWaits::fromClues).toList();
  }

  private static Diagnosis fromClues(List<ThreadView> waiters) {
    ThreadView first = waiters.get(0);
    Draft draft = new Draft(Kind.ORPHANED_WAIT, Scene.objectIdOf(first));
    for (Clue clue : first.waiting().clues()) {
      ExceptionCopy failure = clue.failure();
      Optional<Site> thrownAt =
          failure == null ? Optional.empty() : Frames.application(failure.frames());
      String exception =
          failure == null
              ? ""
              : Words.exception(failure) + thrownAt.map(site -> ", thrown at " + site).orElse("");
      draft
          .say(storyOf(clue, first.waiting().kind(), exception))
          .advise(adviceFor(clue, first.waiting().kind()))
          .at(thrownAt.stream().toList())
          .at(Stream.ofNullable(clue.site()).toList())
          .naming(List.of(clue.thread()));
    }
    return draft
        .say(Sentences.about(waiters, waiter -> ""))
        .about(waiters)
        .finish(false, Scene.longestWait(waiters));
  }

  private static String storyOf(Clue clue, WaitKind wait, String exception) {
    String thread =
        Words.subject(clue.thread())
            + (wait == WaitKind.QUEUE_FULL
                ? ", which drained the queue,"
                : ", which could have ended the wait,");
    String task =
        "A task that could have ended the wait"
            + (clue.site() == null ? "" : ", submitted at " + clue.site() + ",");
    return switch (clue.kind()) {
      case THREAD_ENDED ->
          thread + (exception.isEmpty() ? " has ended." : " died of " + exception + ".");
      case THREAD_IDLE ->
          thread
              + " is idle in its pool: its task "
              + (exception.isEmpty() ? "has ended." : "threw " + exception + ".");
      case THREAD_WAITS_TOO ->
          thread + " now waits to add to it, and no other thread has been seen to drain it.";
      case TASK_FAILED -> task + " threw " + exception + ".";
      case TASK_RETURNED -> task + " returned without doing so.";
      case TASK_DISCARDED -> task + " was discarded by its pool and never ran.";
      case OUTPUT_UNREAD ->
          "A child process waits to write to a full pipe, and no thread reads its output.";
      case CORRUPT_MAP, STALE_FIELD ->
          throw new IllegalArgumentException("not a clue about a wait: " + clue);
    };
  }

  private static String adviceFor(Clue clue, WaitKind wait) {
    if (clue.kind() == Clue.Kind.TASK_DISCARDED) {
      return "A discarded task completes nothing. Use AbortPolicy or CallerRunsPolicy, and cancel the tasks that a policy or shutdownNow drops.";
    } else if (clue.kind() == Clue.Kind.OUTPUT_UNREAD) {
      return "Read the child's output and error streams before waitFor, or redirect them with ProcessBuilder.";
    } else if (clue.kind() == Clue.Kind.THREAD_WAITS_TOO) {
      return "The thread that drains a bounded queue must never block on it. Let it use offer, or handle such items directly.";
    }
    return switch (wait) {
      case QUEUE_FULL, CONDITION ->
          "Catch exceptions inside the loop that serves the queue, or tell the other side when it stops. Use offer and poll with a time limit.";
      case LATCH -> "Call countDown in a finally block, and await with a time limit.";
      case FUTURE ->
          "Complete the future on every path, with completeExceptionally where the task fails. Or let supplyAsync do so, and wait with a time limit.";
      default -> Kind.ORPHANED_WAIT.advice();
    };
  }

  /**
   * When no thread can run, returns the waits at the ends of the chains that are still unexplained.
   */
  static List<Diagnosis> inStandstill(Scene scene, List<ThreadView> candidates) {
    List<ThreadView> waiters = candidates.stream().filter(scene::isBlocked).toList();
    if (waiters.isEmpty() || !scene.canNoThreadRun() || awaitsSignal(scene, waiters)) {
      return List.of();
    }
    List<ThreadView> ends =
        waiters.stream()
            .filter(
                thread ->
                    scene.needsOf(thread).stream()
                        .allMatch(
                            need -> need.role() == Role.SIGNALLER || need.role() == Role.TAKER))
            .toList();
    List<ThreadView> culprits = ends.isEmpty() ? waiters : ends;
    boolean isResource =
        culprits.stream().allMatch(thread -> thread.waiting().kind() == WaitKind.SEMAPHORE);
    Draft draft =
        new Draft(isResource ? Kind.RESOURCE_EXHAUSTED : Kind.ORPHANED_WAIT, "standstill")
            .about(culprits)
            .say(Sentences.about(culprits, thread -> Sentences.culpritOf(scene, thread)))
            .say("No thread of the application can run, so none is left to end this.");
    Set<Long> told = Set.copyOf(Sentences.idsOf(culprits));
    Hangs.addBystanders(
        draft, waiters.stream().filter(thread -> !told.contains(thread.id())).toList());
    List<ThreadView> resting = scene.threads().stream().filter(scene::isBlocked).toList();
    return List.of(draft.finish(false, Scene.shortestWait(resting)));
  }

  /**
   * A program with nothing to do until it is told to stop often joins itself, or awaits its own
   * hook.
   */
  private static boolean awaitsSignal(Scene scene, List<ThreadView> waiters) {
    boolean joinsItself =
        waiters.stream()
            .anyMatch(
                thread ->
                    scene.needsOf(thread).stream()
                        .anyMatch(
                            need ->
                                need.role() == Role.JOINED
                                    && need.threads().contains(thread.id())));
    return (joinsItself || scene.jvm().handlesSignals())
        && waiters.stream()
            .allMatch(thread -> WAYS_TO_AWAIT_A_SIGNAL.contains(thread.waiting().kind()));
  }
}
