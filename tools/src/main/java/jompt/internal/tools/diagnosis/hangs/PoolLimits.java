package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.List;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.PoolView.Limit;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;

/** Finds pools whose tasks wait because every worker is blocked, or because of a setting. */
final class PoolLimits {
  private PoolLimits() {}

  /** Takes whether a hang that is already told holds the pool up. */
  static List<Diagnosis> check(Scene scene, PoolView pool, boolean isBehindKnot) {
    List<ThreadView> workers = scene.threads(pool.workers());
    PoolView earlier = scene.earlier(pool);
    if (earlier == null
        || workers.isEmpty()
        || workers.size() < pool.workers().size()
        || pool.load().queued() <= 0
        || earlier.load().queued() <= 0
        || scene.isEventLoop(pool)) {
      return List.of();
    }
    List<Diagnosis> found = new ArrayList<>();
    boolean isBlocked = scene.hasBacklog(pool) && workers.stream().allMatch(scene::isBlocked);
    long blockedNanos = Math.min(pool.stillNanos(), Scene.shortestWait(workers));
    Limit limit = pool.limit();
    if (limit != null && limit.equals(earlier.limit())) {
      boolean doAllWait =
          workers.stream()
              .allMatch(
                  worker ->
                      worker.waiting().kind() != WaitKind.NONE
                          && worker.waiting().kind() != WaitKind.IDLE);
      boolean isToBlame =
          switch (limit.kind()) {
            case UNREACHABLE_MAXIMUM -> doAllWait;
            case LIBRARY_MAXIMUM -> doAllWait && !isBehindKnot;
            case CARRIERS ->
                doAllWait && !isBehindKnot && workers.stream().allMatch(ThreadView::isPinned);
            // An executor that works off a queue at its maximum does what it was set up to do.
            case MAXIMUM, COMPENSATION -> isBlocked && !isBehindKnot;
            case FIXED_SIZE -> false;
          };
      if (isToBlame) {
        // Once the workers' own waits have lasted, they may show a deeper cause. But a single
        // look always finds a queue standing still, even if it has moved all along.
        boolean hasMoved =
            limit.kind() == Limit.Kind.UNREACHABLE_MAXIMUM
                && 2 * pool.stillNanos() < pool.backlogNanos();

        found.add(
            atLimit(scene, pool, limit, workers)
                .finish(false, isBlocked && !hasMoved ? blockedNanos : pool.backlogNanos()));
      }
    }
    if (isBlocked && !isBehindKnot) {
      found.add(blockedWorkers(scene, pool, workers).finish(false, blockedNanos));
    }
    return found;
  }

  private static Draft atLimit(Scene scene, PoolView pool, Limit limit, List<ThreadView> workers) {
    long queued = pool.load().queued();
    Draft draft =
        new Draft(Kind.POOL_AT_LIMIT, pool.load().id())
            .say(
                "%s %s for %s."
                    .formatted(
                        Figures.count(
                            queued,
                            limit.kind() == Limit.Kind.CARRIERS ? "virtual thread" : "task"),
                        Words.verb(queued, "waits", "wait"),
                        Words.pool(pool.load().identity())))
            .say(sentenceAbout(pool));
    if (limit.kind() == Limit.Kind.UNREACHABLE_MAXIMUM) {
      draft.advise(
          "Raise corePoolSize, with allowCoreThreadTimeOut(true) if idle threads should go, or give the pool a bounded queue.");
    } else if (limit.kind() == Limit.Kind.CARRIERS) {
      draft
          .say("Each carrier is kept by a virtual thread that is pinned to it.")
          .advise(Kind.PINNED_VIRTUAL_THREAD.advice());
    }
    return withWorkers(draft, scene, pool, workers);
  }

  private static Draft blockedWorkers(Scene scene, PoolView pool, List<ThreadView> workers) {
    long queued = pool.load().queued();
    Draft draft =
        new Draft(Kind.BLOCKED_WORKERS, pool.load().id())
            .say(
                "Every thread of %s is blocked, while %s %s in its queue."
                    .formatted(
                        Words.pool(pool.load().identity()),
                        Figures.count(queued, "task"),
                        Words.verb(queued, "waits", "wait")));
    if (workers.stream().allMatch(ThreadView::isPinned)) {
      draft.advise(Kind.PINNED_VIRTUAL_THREAD.advice());
    }
    return withWorkers(draft, scene, pool, workers).say(sentenceAbout(pool));
  }

  private static Draft withWorkers(
      Draft draft, Scene scene, PoolView pool, List<ThreadView> workers) {
    return draft
        .say(Sentences.about(workers, worker -> Sentences.culpritOf(scene, worker)))
        .about(workers)
        .at(Words.siteOf(pool.load().identity()));
  }

  static boolean cannotCompensate(PoolView pool) {
    Limit limit = pool.limit();
    return limit != null && limit.kind() == Limit.Kind.COMPENSATION;
  }

  /** Returns the sentence that names the setting which a pool has come up against, if it has. */
  static List<String> sentenceAbout(PoolView pool) {
    Limit limit = pool.limit();
    if (limit == null) {
      return List.of();
    }
    String setting = limit.setting() + " is " + limit.value();
    return List.of(
        switch (limit.kind()) {
          case UNREACHABLE_MAXIMUM ->
              "Its "
                  + setting
                  + ", and it never grows towards its maximumPoolSize, because its queue is unbounded.";
          case COMPENSATION ->
              "It may add no more threads in place of blocked ones: its " + setting + ".";
          default -> "Its " + setting + ".";
        });
  }
}
