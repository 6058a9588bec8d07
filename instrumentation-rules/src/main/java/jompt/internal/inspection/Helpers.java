package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jompt.internal.inspection.LooseEnds.Remains;
import jompt.internal.model.evidence.Fate;
import jompt.internal.model.inquiry.Facts;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Site;
import jompt.ompt.waits.Clue;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Finds who should end a wait that anyone could end, and what became of them. */
final class Helpers {
  private static final int SEARCH_DEPTH = 6;
  private static final int QUEUED_TASKS_SEARCHED = 500;
  private static final int FAILURES_READ = 8;
  private static final int STEPS_TO_A_WAITER = 10_000;
  private static final int MAX_SEARCHES = 64;
  private static final long NANOS_JUST_BEFORE = 500_000_000;

  private final Census census;
  private final PoolCensus pools;
  private final LooseEnds looseEnds;
  private final ObjectSearch search;
  private final StaticRoots statics;
  private final IdentityHashMap<Object, List<Long>> signallers = new IdentityHashMap<>();
  private final IdentityHashMap<Object, List<Clue>> cluesByBlocker = new IdentityHashMap<>();
  private @Nullable IdentityHashMap<Object, Suspect> suspectsByBlocker;
  private int searches;

  /** A task that has ended, and the object that it referred to. */
  private record Suspect(Remains task, Object target, boolean isCaptured) {}

  Helpers(
      Census census,
      PoolCensus pools,
      LooseEnds looseEnds,
      ObjectSearch search,
      StaticRoots statics) {
    this.census = census;
    this.pools = pools;
    this.looseEnds = looseEnds;
    this.search = search;
    this.statics = statics;
  }

  /** Adds to a wait's cause who usually ends it, or why nobody will. */
  Cause refine(ThreadReading waiter, Cause cause) {
    Object blocker = waiter.blocker;
    boolean isAtQueue = cause.kind() == WaitKind.CONDITION || cause.kind() == WaitKind.QUEUE_FULL;
    if (blocker == null
        || cause.hasCertainNeed()
        || !(isAtQueue || cause.kind() == WaitKind.LATCH || cause.kind() == WaitKind.FUTURE)) {
      return cause;
    }
    List<Clue> clues = List.of();
    if (census.hasLasted(waiter) && !waiter.stack().isEmpty()) {
      clues =
          cluesByBlocker.computeIfAbsent(
              blocker,
              unused ->
                  isAtQueue && !signallersOf(blocker).isEmpty()
                      ? ofSignallers(blocker, cause.kind())
                      : ofEndedTasks(waiter, cause.kind()));
    }
    if (!clues.isEmpty()) {
      return new Cause(cause.kind(), cause.object(), cause.isPending(), List.of(), clues);
    }
    if (!isAtQueue) {
      return cause;
    }
    List<Long> living =
        signallersOf(blocker).stream()
            .filter(id -> census.readingOf(id) != null && !waitsAt(id, blocker))
            .toList();
    return living.isEmpty()
        ? cause
        : cause.withNeed(new Need(Role.SIGNALLER, false, living, List.of()));
  }

  private List<Long> signallersOf(Object condition) {
    Object lock = LockQueue.lockOfCondition(condition);
    return lock == null
        ? List.of()
        : signallers.computeIfAbsent(condition, unused -> Facts.signallersOf(lock, condition));
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean waitsAt(long threadId, Object blocker) {
    ThreadReading reading = census.readingOf(threadId);
    return reading != null && reading.blocker == blocker;
  }

  private List<Clue> ofSignallers(Object condition, WaitKind kind) {
    List<Long> all = signallersOf(condition);
    Set<Long> ended = census.includeOrFindEnded(all);
    List<Long> others = all.stream().filter(id -> !waitsAt(id, condition)).toList();
    if (others.isEmpty()) {
      ThreadReading self = census.readingOf(all.get(0));
      return kind == WaitKind.QUEUE_FULL && self != null && all.size() == 1
          ? List.of(
              new Clue(Clue.Kind.THREAD_WAITS_TOO, JvmThreads.nameOf(self.thread), null, null))
          : List.of();
    }
    List<Clue> clues = new ArrayList<>();
    for (long id : others) {
      Fate fate = Facts.fateOf(id);
      ExceptionCopy failure = fate == null ? null : fate.failure();
      ThreadReading reading = census.readingOf(id);
      PoolState pool = reading == null ? null : pools.of(reading.thread);
      if (ended.contains(id)) {
        clues.add(new Clue(Clue.Kind.THREAD_ENDED, fate == null ? "" : fate.name(), null, failure));
      } else if (reading != null
          && pool != null
          && pool.isIdle(reading.thread)
          && !pool.hasDelayedTasks()) {
        clues.add(
            new Clue(Clue.Kind.THREAD_IDLE, JvmThreads.nameOf(reading.thread), null, failure));
      } else {
        return List.of();
      }
    }
    // A consumer with nothing to do is no fault, unless its only producer has died.
    boolean isFault =
        kind == WaitKind.QUEUE_FULL
            || (clues.size() == 1
                && clues.get(0).kind() == Clue.Kind.THREAD_ENDED
                && clues.get(0).failure() != null);
    return isFault
        ? clues.stream()
            .sorted(Comparator.comparing(clue -> clue.failure() == null))
            .limit(2)
            .toList()
        : List.of();
  }

  private List<Clue> ofEndedTasks(ThreadReading waiter, WaitKind kind) {
    Suspect suspect = suspects().get(waiter.blocker);
    if (suspect == null) {
      List<Clue> discarded = kind == WaitKind.FUTURE ? ofDiscarded(waiter) : List.of();
      return discarded.isEmpty() && (kind == WaitKind.FUTURE || kind == WaitKind.LATCH)
          ? ofCollected(waiter)
          : discarded;
    }
    Clue clue = suspect.task.clue();
    boolean hasReturned = clue.kind() == Clue.Kind.TASK_RETURNED;
    if (kind == WaitKind.CONDITION
        || (hasReturned && (kind == WaitKind.QUEUE_FULL || mayComeFromNetwork()))) {
      return List.of();
    }
    // A future has one task as a rule. What a running task refers to cannot be seen.
    boolean isAlone = kind == WaitKind.FUTURE && suspect.isCaptured && !hasReturned;
    return (isAlone || !hasActiveColleagues(suspect.task, waiter))
            && searches++ < MAX_SEARCHES
            && !isInReach(suspect.target, waiter)
        ? List.of(clue)
        : List.of();
  }

  /**
   * Of a failed task whose function is gone, it is only known that the waiter's class submitted it
   * just before the wait.
   */
  private List<Clue> ofCollected(ThreadReading waiter) {
    long began = System.nanoTime() - waiter.nanos;
    List<Site> frames = waiter.stack().sites();
    if (frames.isEmpty() || JvmExit.handlesSignals() || mayComeFromNetwork()) {
      return List.of();
    }
    return looseEnds.all().stream()
        .filter(
            task ->
                task.wasCollected()
                    && task.clue().kind() == Clue.Kind.TASK_FAILED
                    && Math.abs(task.seenAt() - began) < NANOS_JUST_BEFORE
                    && !hasActiveColleagues(task, waiter))
        .map(Remains::clue)
        .filter(
            clue ->
                Stream.ofNullable(clue.site())
                    .anyMatch(site -> site.className().equals(frames.get(0).className())))
        .limit(1)
        .toList();
  }

  /**
   * A discarded function does not refer to its future. A {@code FutureTask} refers to the function;
   * of any other future, it is only known that its waiter had a task discarded just before it began
   * to wait.
   */
  private List<Clue> ofDiscarded(ThreadReading waiter) {
    long began = System.nanoTime() - waiter.nanos;
    Predicate<Remains> matches =
        waiter.blocker instanceof FutureTask<?> future
            ? task ->
                Stream.<Object>iterate(future, Objects::nonNull, FutureWaits::unwrap)
                    .anyMatch(task.function()::refersTo)
            : task ->
                task.threadId() == waiter.id
                    && Math.abs(task.seenAt() - began) < NANOS_JUST_BEFORE
                    && !mayComeFromNetwork();
    return looseEnds.all().stream()
        .filter(task -> task.clue().kind() == Clue.Kind.TASK_DISCARDED)
        .filter(matches)
        .map(Remains::clue)
        .limit(1)
        .toList();
  }

  /** Returns, for what the waiters are parked on, the most telling task that referred to it. */
  private IdentityHashMap<Object, Suspect> suspects() {
    if (suspectsByBlocker == null) {
      IdentityHashMap<Object, Suspect> found = new IdentityHashMap<>();
      List<Remains> tasks = looseEnds.all();
      tasks.stream()
          .filter(task -> task.clue().kind() != Clue.Kind.TASK_RETURNED)
          .forEach(task -> note(task, LooseEnds.live(task.captured()), true, found));
      tasks.forEach(task -> note(task, LooseEnds.live(task.reachable()), false, found));
      tasks.stream()
          .filter(task -> task.clue().failure() != null)
          .limit(FAILURES_READ)
          .forEach(
              task ->
                  note(
                      task,
                      search.find(
                          statics.readBy(Objects.requireNonNull(task.clue().failure()).frames()),
                          0,
                          LooseEnds::isOpen),
                      false,
                      found));
      tasks.forEach(task -> note(task, LooseEnds.live(task.captured()), true, found));
      suspectsByBlocker = found;
    }
    return suspectsByBlocker;
  }

  private void note(
      Remains task,
      List<Object> targets,
      boolean isCaptured,
      IdentityHashMap<Object, Suspect> found) {
    for (Object target : targets) {
      blockersOf(target, census, search)
          .forEach(blocker -> found.putIfAbsent(blocker, new Suspect(task, target, isCaptured)));
    }
  }

  /** Returns what those who wait for a future, a latch or a queue are parked on. */
  static List<Object> blockersOf(Object target, Census census, ObjectSearch search) {
    List<Object> blockers = new ArrayList<>(List.of(target));
    if (target instanceof CompletableFuture) {
      new Stages(
              STEPS_TO_A_WAITER,
              waiter ->
                  Optional.ofNullable(census.readingOf(waiter))
                      .map(reading -> reading.blocker)
                      .ifPresent(blockers::add))
          .trace(target);
    } else if (target instanceof BlockingQueue) {
      blockers.addAll(
          search.find(List.of(target), 1, each -> LockQueue.lockOfCondition(each) != null));
    } else {
      Optional.ofNullable(LockWaits.syncOfLatch(target)).ifPresent(blockers::add);
    }
    return blockers;
  }

  /** A task that returns may have sent a request, whose answer another thread will read. */
  private boolean mayComeFromNetwork() {
    return census.readings().stream()
        .anyMatch(
            reading ->
                reading.isInNative
                    && !reading.stack().isCalling("java.io.FileInputStream", "")
                    && !Idleness.accepts(reading.stack()));
  }

  /** Returns whether other tasks of the same pool are under way, and may still do its work. */
  @SuppressWarnings("ReferenceEquality")
  private boolean hasActiveColleagues(Remains task, ThreadReading waiter) {
    return pools.all().stream()
        .filter(pool -> pool.id() == task.poolId())
        .anyMatch(
            pool ->
                pool.workers.stream()
                    .anyMatch(
                        worker -> {
                          ThreadReading reading = census.readingOf(worker);
                          return !pool.isIdle(worker)
                              && reading != null
                              && reading.blocker != waiter.blocker
                              && (reading.isTimed
                                  || !reading.isWaiting()
                                  || !census.hasLasted(reading));
                        }));
  }

  /** Returns whether a thread that does not wait for an object, or a queued task, can reach it. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isInReach(Object target, ThreadReading waiter) {
    List<Object> blockers = blockersOf(target, census, search);
    List<Object> roots = new ArrayList<>();
    for (ThreadReading reading : census.readings()) {
      if (reading != waiter
          && !pools.isIdleWorker(reading.thread)
          && blockers.stream().noneMatch(blocker -> blocker == reading.blocker)) {
        if (pools.of(reading.thread) == null) {
          roots.add(JvmThreads.bodyOf(reading.thread));
        }
        // A method that it was called from has, as a rule, only set the work up.
        roots.addAll(
            statics.readBy(
                reading.stack().sites().stream()
                    .limit(reading.isTimed || !reading.isWaiting() ? 2 : 0)
                    .toList()));
      }
    }
    pools.all().forEach(pool -> roots.addAll(pool.firstQueued(QUEUED_TASKS_SEARCHED)));
    return search
        .find(roots, SEARCH_DEPTH, each -> each == target || each instanceof Executor)
        .stream()
        .anyMatch(each -> each == target);
  }
}
