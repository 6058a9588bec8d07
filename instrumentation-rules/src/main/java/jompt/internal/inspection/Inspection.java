package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.inspection.Recollection.Subject;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.rules.fields.Fields;
import jompt.internal.weaving.library.KnownLibraries;
import jompt.internal.weaving.library.LibraryFrames;
import jompt.ompt.ThreadState;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.PoolView.Capacity;
import jompt.ompt.waits.PoolView.Limit;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.ThreadView.Trait;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;
import org.jspecify.annotations.Nullable;

/** Builds one {@link WaitSnapshot}: hands each thread to the reader that knows its kind of wait. */
final class Inspection {
  private final Inspector.Kit kit;
  private final ModelFacts model;
  private final Census census;
  private final PoolCensus pools;
  private final @Nullable LibraryFrames libraries;
  private final LockWaits locks;
  private final MonitorWaits monitors;
  private final ClassInits classInits;
  private final FutureWaits futures;
  private final BarrierWaits barriers;
  private final ResourceWaits resources;
  private final Helpers helpers;
  private final QueuedWork queuedWork;
  private final RunningThreads running;

  /** For threads whose stacks are not read, that of another which is parked on the same object. */
  private final IdentityHashMap<Object, CallStack> stacksByBlocker = new IdentityHashMap<>();

  /** Holds no null: a wait that began before an attach knows no origin, but a later one may. */
  private final IdentityHashMap<Object, String> origins = new IdentityHashMap<>();

  private final Map<Long, Idleness> idleness = new HashMap<>();

  /** The threads that a lasting wait leads to. */
  private final Set<Long> holders = new HashSet<>();

  Inspection(Inspector.Kit kit, ModelFacts model, Depth depth, long stallNanos) {
    this.kit = kit;
    this.model = model;
    ObjectSearch search = new ObjectSearch();
    StaticRoots statics = new StaticRoots(kit.instrumentation());
    census = new Census(kit.threads(), kit.recollection(), kit.stacks(), depth, stallNanos);
    pools = new PoolCensus(model, census.platformThreads());
    if (depth == Depth.SKETCH) {
      libraries = null;
    } else {
      KnownLibraries known = KnownLibraries.of(kit.instrumentation());
      libraries = known.frames();
      census.readStacks(
          census.readings().stream()
              .filter(
                  reading ->
                      depth == Depth.SURVEY
                          || (census.hasLasted(reading) && !pools.isIdleWorker(reading.thread)))
              .toList());
      census.readings().stream()
          .filter(reading -> reading.blocker != null && !reading.stack().isEmpty())
          .forEach(reading -> stacksByBlocker.putIfAbsent(reading.blocker, reading.stack()));
      pools.addFromStacks(census, known, search);
    }
    locks = new LockWaits(census);
    monitors = new MonitorWaits(census, kit.threads(), kit.methods());
    classInits = new ClassInits(census, kit.instrumentation(), kit.methods(), kit.recollection());
    futures = new FutureWaits(census, pools, search);
    barriers = new BarrierWaits(census, pools, search, statics);
    resources = new ResourceWaits(census, kit.recollection());
    helpers = new Helpers(census, pools, kit.looseEnds(), search, statics);
    queuedWork = new QueuedWork(census, pools, search);
    running =
        new RunningThreads(
            census,
            kit.recollection(),
            kit.spinLoops(),
            search,
            statics,
            kit.threads().management());
  }

  WaitSnapshot snapshot() {
    census.readings().forEach(this::noteIdleness);
    List<PoolView> poolViews =
        pools.all().stream().filter(pool -> !pool.workers.isEmpty()).map(this::viewOf).toList();
    List<ThreadReading> readings = census.readings();
    List<Cause> causes = new ArrayList<>();
    // Explaining a wait may bring in further threads, and show whose stacks are needed.
    for (int i = 0; i < readings.size(); i++) {
      causes.add(explain(readings.get(i)));
    }
    for (int i = 0; i < readings.size(); i++) {
      ThreadReading reading = readings.get(i);
      if (i == causes.size()) {
        causes.add(explain(reading));
      } else if (holders.contains(reading.id)
          && reading.stack == null
          && !idleness.containsKey(reading.id)
          && !census.stackOf(reading).isEmpty()) {
        noteIdleness(reading);
        // A stack tells more only about these. A latch may stand for a thread's or a pool's end.
        if (reading.blocker == null
            || LockWaits.isLatch(reading.blocker)
            || idleness.containsKey(reading.id)) {
          causes.set(i, explain(reading));
        }
      }
    }
    List<ThreadReading> later = census.readAgain();
    List<ThreadView> views = new ArrayList<>();
    for (int i = 0; i < later.size(); i++) {
      views.add(viewOf(readings.get(i), causes.get(i), readings.get(i).isSameWaitAs(later.get(i))));
    }
    census.endedNames().forEach((id, name) -> views.add(new ThreadView(id, name, WaitView.ENDED)));
    if (mayChangeByItself(causes)) {
      kit.stillness().end();
    }
    if (!model.isWatching()) {
      census.noteGap(
          "jompt was not watching, so it cannot know how long the waits have lasted, where locks and pools were created, who took a resource's units, who came to a barrier or served a queue earlier, or which tasks failed or were discarded.");
    }
    if (!Fields.IS_LAYOUT_TESTED) {
      census.noteGap(Fields.UNTESTED_LAYOUT);
    }
    return new WaitSnapshot(
        views,
        poolViews,
        barriers.views(),
        resources.views(),
        viewOfJvm(),
        census.hasEveryThread(),
        List.copyOf(census.gaps()));
  }

  /**
   * Returns whether a later look could find more although no thread runs meanwhile: it may afford
   * more stacks, a child process may fill its pipe, or a task may fall due with no worker to wake.
   */
  private boolean mayChangeByItself(List<Cause> causes) {
    return census.lacksStacks()
        || causes.stream().anyMatch(cause -> cause.kind() == WaitKind.PROCESS)
        || pools.all().stream()
            .anyMatch(pool -> pool.busy() == pool.workers.size() && pool.hasDelayedTasks());
  }

  private WaitSnapshot.Jvm viewOfJvm() {
    boolean isCloseLook = census.depth != Depth.SKETCH;
    boolean hasMainEnded =
        isCloseLook && census.platformThreads().stream().anyMatch(JvmThreads::awaitsExit);
    return new WaitSnapshot.Jvm(
        hasMainEnded ? kit.recollection().note(Subject.EXIT, 0, 0, true) : -1,
        isCloseLook && JvmExit.handlesSignals(),
        pools.virtualProgress());
  }

  private CallStack stackLike(ThreadReading reading) {
    return reading.stack().isEmpty()
        ? stacksByBlocker.getOrDefault(reading.blocker, CallStack.UNREAD)
        : reading.stack();
  }

  private void noteIdleness(ThreadReading reading) {
    PoolState pool = pools.of(reading.thread);
    Idleness idle = Idleness.of(reading, stackLike(reading), pool, libraries);
    // A task may accept connections or select, and keeps its worker all the same.
    boolean isInTask = pool != null && pool.isOfTheJdk() && !pool.isIdle(reading.thread);
    if (idle != null && !(pool != null && isInTask && pool.queued() > 0)) {
      idleness.put(reading.id, idle);
      if (pool != null && !isInTask) {
        pool.markIdle(reading.thread);
      }
    }
  }

  private Cause explain(ThreadReading reading) {
    if (idleness.containsKey(reading.id)) {
      return Cause.plain(WaitKind.IDLE);
    }
    Cause cause = reading.isWaiting() ? explainWait(reading) : explainRunnable(reading);
    if (reading.isWaiting()) {
      cause =
          resources.refine(
              reading,
              cause,
              libraries == null ? null : libraries.awaitedUnit(stackLike(reading).frames));
    }
    cause = queuedWork.refine(reading, helpers.refine(reading, cause));
    for (Need need : cause.needs()) {
      if (census.hasLasted(reading) && need.threads().size() == 1) {
        holders.addAll(need.threads());
      }
    }
    return cause;
  }

  private Cause explainWait(ThreadReading reading) {
    CallStack stack = reading.stack();
    if (reading.activity == Activity.BLOCKED) {
      return withOrigin(monitors.entering(reading), reading);
    }
    if (reading.activity == Activity.SLEEPING
        || stack.isCalling("java.lang.Thread", "sleep")
        || (reading.isVirtual() && model.isIn(ThreadState.WAIT_SLEEP, reading.thread))) {
      return Cause.plain(WaitKind.SLEEP);
    }
    Cause cause = OutsideWaits.atProcess(reading, census);
    if (cause == null
        && (reading.activity == Activity.IN_OBJECT_WAIT
            || stack.isCalling("java.lang.Object", "wait"))) {
      return monitors.waitingOn(reading);
    }
    if (cause == null) {
      cause = GroupWaits.explain(reading, census, pools, kit.threads());
    }
    if (cause == null) {
      cause =
          reading.blocker == null
              ? OutsideWaits.explain(reading, census, model)
              : explainParked(reading, reading.blocker);
    }
    return cause != null ? cause : Cause.plain(WaitKind.PARK);
  }

  private Cause withOrigin(Cause cause, ThreadReading reading) {
    Awaited object = cause.object();
    return object == null
        ? cause
        : new Cause(
            cause.kind(),
            new Awaited(object.id(), object.type(), model.originOfWait(reading.thread)),
            cause.isPending(),
            cause.needs());
  }

  private Cause explainParked(ThreadReading reading, Object blocker) {
    String origin = origins.computeIfAbsent(blocker, unused -> model.originOfWait(reading.thread));
    Cause cause = locks.explain(reading, origin);
    if (cause == null) {
      cause = futures.explain(reading, origin);
    }
    if (cause == null) {
      cause = barriers.atPhaser(reading, origin);
    }
    if (cause == null) {
      cause =
          new Cause(
              WaitKind.PARK,
              Census.describe(blocker, blocker.getClass().getName(), null),
              true,
              List.of());
    }
    if (cause.kind() == WaitKind.CONDITION
        && BarrierWaits.isAtCyclicBarrier(reading.thread, stackLike(reading))) {
      return barriers.atCyclicBarrier(reading, blocker, cause, origin);
    }
    return cause.kind() == WaitKind.CONDITION || cause.kind() == WaitKind.PARK
        ? QueueWaits.refine(stackLike(reading), blocker, cause, origin)
        : cause;
  }

  private Cause explainRunnable(ThreadReading reading) {
    if (reading.activity == Activity.READY) {
      return new Cause(
          WaitKind.CARRIER,
          null,
          true,
          pools.all().stream()
              .filter(PoolState::isOfCarriers)
              .map(scheduler -> Need.ofPool(false, scheduler.id()))
              .toList());
    }
    Cause cause = classInits.explain(reading);
    if (cause == null) {
      cause = OutsideWaits.explain(reading, census, model);
    }
    if (cause == null && census.hasLasted(reading)) {
      cause = running.spinOf(reading);
    }
    return cause != null ? cause : Cause.plain(WaitKind.NONE);
  }

  private ThreadView viewOf(ThreadReading reading, Cause cause, boolean hasStayed) {
    Idleness idle = idleness.get(reading.id);
    boolean spins = cause.kind() == WaitKind.SPIN;
    boolean isTimed =
        idle == null
            ? reading.isTimed
            : idle != Idleness.UNTIL_GIVEN_WORK || (reading.isTimed && !endsUnnoticed(reading));
    WaitView wait =
        new WaitView(
            cause.kind(),
            cause.object(),
            spins ? reading.waits : reading.token,
            isTimed,
            cause.kind() != WaitKind.NONE && cause.isPending() && (hasStayed || spins),
            cause.needs(),
            reading.nanos,
            cause.clues());
    return new ThreadView(
        reading.id,
        JvmThreads.nameOf(reading.thread),
        reading.stack().sites(),
        wait,
        traitsOf(reading, cause.kind(), hasStayed),
        reading.stack().frames,
        reading.alike);
  }

  /**
   * The keep-alive of the JDK's own fork/join worker runs no code of the application's when it
   * ends.
   */
  private boolean endsUnnoticed(ThreadReading worker) {
    return worker.thread instanceof ForkJoinWorkerThread
        && ClassOwners.isJdk(worker.thread.getClass())
        && !holders.contains(worker.id);
  }

  private Set<Trait> traitsOf(ThreadReading reading, WaitKind kind, boolean hasStayed) {
    Idleness idle = idleness.get(reading.id);
    boolean isEventLoop = libraries != null && libraries.isEventLoop(reading.stack().frames);
    boolean keepsRunning =
        kind == WaitKind.NONE
            && census.hasLasted(reading)
            && (reading.isBusy || census.depth == Depth.ASKED);
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    addIf(reading.isVirtual(), Trait.VIRTUAL, traits);
    addIf(reading.carrier != null && reading.isWaiting() && hasStayed, Trait.PINNED, traits);
    addIf(
        !reading.thread.isDaemon() && !JvmThreads.awaitsExit(reading.thread),
        Trait.KEEPS_JVM_ALIVE,
        traits);
    addIf(isEventLoop, Trait.EVENT_LOOP, traits);
    addIf(JvmExit.isExiting(reading.stack()), Trait.EXITING, traits);
    addIf(
        idle == Idleness.UNTIL_EVENT || idle == Idleness.UNTIL_CONNECTION,
        Trait.MAY_GET_WORK,
        traits);
    addIf(idle == Idleness.UNTIL_CONNECTION, Trait.ACCEPTS, traits);
    addIf(
        keepsRunning && isEventLoop && running.staysInOneCall(reading), Trait.IN_ONE_CALL, traits);
    addIf(
        keepsRunning
            && !isEventLoop
            && holders.contains(reading.id)
            && running.staysInTightLoop(reading),
        Trait.IN_TIGHT_LOOP,
        traits);
    return traits;
  }

  private static void addIf(boolean holds, Trait trait, Set<Trait> traits) {
    if (holds) {
      traits.add(trait);
    }
  }

  private PoolView viewOf(PoolState pool) {
    boolean isCloseLook = census.depth != Depth.SKETCH;
    if (isCloseLook && pool.queued() < 0 && pool.capacity() != Capacity.SPARE) {
      pool.setQueued(model.queuedIn(pool.identity()));
    }
    PoolLoad load = pool.load(false);
    long backlogNanos = isCloseLook ? kit.recollection().noteBacklog(load, true) : 0;
    long stillNanos = isCloseLook ? kit.recollection().noteStandingQueue(load, true) : 0;
    List<Thread> workers =
        pool.isOfCarriers() ? List.copyOf(census.mountedByCarrierId().values()) : pool.contenders();
    List<Long> ids = workers.stream().map(census::include).toList();
    Capacity capacity = pool.capacity();
    Limit limit = pool.limit();
    if (pool.isOfCarriers()) {
      boolean isFull = ids.size() >= Math.max(pool.parallelism(), pool.workers.size());
      capacity = isFull ? Capacity.FULL_FOR_NOW : Capacity.SPARE;
      limit =
          isFull
              ? new Limit(
                  Limit.Kind.CARRIERS, "jdk.virtualThreadScheduler.parallelism", pool.parallelism())
              : null;
    }
    // Many short waits hold a queue up as much as one long one, so these workers' stacks are needed
    // too.
    boolean isHeldUp =
        census.hasLasted(stillNanos)
            || (limit != null
                && limit.kind() != Limit.Kind.FIXED_SIZE
                && census.hasLasted(backlogNanos));
    if (load.queued() > 0 && isHeldUp) {
      census.readStacks(
          ids.stream()
              .map(census::readingOf)
              .filter(Objects::nonNull)
              .filter(reading -> !idleness.containsKey(reading.id))
              .toList());
    }
    return new PoolView(load, ids, capacity, limit, backlogNanos, stillNanos);
  }
}
