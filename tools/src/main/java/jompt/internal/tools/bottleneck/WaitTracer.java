package jompt.internal.tools.bottleneck;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Hop;
import jompt.internal.tools.history.Row;
import jompt.ompt.Frames;
import jompt.ompt.Ompt;
import jompt.ompt.Pool;
import jompt.ompt.Site;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;
import org.jspecify.annotations.Nullable;

/**
 * Samples where waiting ends, after wPerf (OSDI 2018). One sample takes who waits for whom, without
 * stacks, and follows each waiter to a thread that runs, sleeps or waits for I/O. Where several
 * threads could end a wait, one is drawn at random, so that over many samples each gets its share.
 * Only the stacks of the few ends are read, as far as the allowance of pauses goes. One thread uses
 * it.
 */
public final class WaitTracer {
  private static final int MAX_HOPS = 8;
  private static final int MAX_ENDS = 3;

  /**
   * A lone thread that has waited this long for a task is watching over it, like a server's main.
   */
  private static final long SUPERVISING_NANOS = 2_000_000_000L;

  /**
   * Some thread always comes last to a barrier. A shorter wait than this is the scheduler's doing.
   */
  private static final long LATE_NANOS = 10_000_000L;

  /** In how many samples of a known hop its site is read again. */
  private static final int SITE_EVERY = 8;

  private static final Set<WaitKind> HELD =
      EnumSet.of(
          WaitKind.LOCK,
          WaitKind.READ_LOCK,
          WaitKind.WRITE_LOCK,
          WaitKind.MONITOR,
          WaitKind.RESOURCE);
  private static final int MAX_SITES = 128;
  private static final int MAX_CONDITIONS = 512;

  /**
   * Where one thread's wait leads. With no {@code end}, its last hop is to something that is
   * changing hands.
   */
  private record Trail(List<Hop> hops, @Nullable ThreadSnapshot end) {
    static final Trail LOST = new Trail(List.of(), null);

    Trail after(Hop hop) {
      // Threads that line up behind each other are one step.
      boolean addsNothing =
          equals(LOST) || hops.size() == MAX_HOPS || (!hops.isEmpty() && hops.get(0).equals(hop));
      return addsNothing
          ? this
          : new Trail(Stream.concat(Stream.of(hop), hops.stream()).toList(), end);
    }
  }

  private final Ompt ompt;
  private final History history;
  private final FrameTable frameTable;
  private final SplittableRandom random = new SplittableRandom();
  private final Map<Hop, Site> sites = new HashMap<>();
  private final Map<Long, Boolean> isForRoomByCondition = new HashMap<>();
  private final Set<List<Object>> jobsRead = new HashSet<>();
  private boolean lacksStacks = true;
  private final int cores = Runtime.getRuntime().availableProcessors();

  /** Creates a tracer that leaves its samples in a history. */
  public WaitTracer(Ompt ompt, History history, FrameTable frameTable) {
    this.ompt = ompt;
    this.history = history;
    this.frameTable = frameTable;
  }

  /**
   * Takes one sample, which stands for so many nanoseconds, and returns whether anything was held
   * up.
   */
  public boolean sample(List<ThreadSnapshot> threads, long nanos) {
    history.add(new Row.TracedTime(), nanos);
    lacksStacks = false;
    Optional<Statistics> statistics = history.lastReading();
    boolean hasQueue =
        statistics.isPresent()
            && statistics.get().pools().stream().anyMatch(pool -> pool.queued() > 0);
    learnOneCondition(threads);
    if (!hasQueue && threads.stream().noneMatch(this::mayBeHeldUp)) {
      return false;
    }
    return new Look(threads, ompt.waits().sketch()).record(nanos);
  }

  /** Returns whether the last sample went without a stack of which it had never had the like. */
  public boolean lacksStacks() {
    return lacksStacks;
  }

  /**
   * Rules out, from states alone, the program in which no sketch could show a thread that is held
   * up.
   */
  private boolean mayBeHeldUp(ThreadSnapshot thread) {
    return switch (thread.state()) {
      case WAIT_CONDITION -> waitsForRoom(thread);
      case WAIT_SLEEP, WAIT_IO -> false;
      case WAIT_LATCH, WAIT_TASKGROUP, WAIT_TASKWAIT ->
          thread.thread().pool() != null
              || thread.thread().isVirtual()
              || thread.nanosInState() < SUPERVISING_NANOS;
      default -> thread.state().isWait();
    };
  }

  /**
   * Only a stack shows whether a condition is a queue's "not full", but one is enough for its whole
   * life.
   */
  private void learnOneCondition(List<ThreadSnapshot> threads) {
    List<ThreadSnapshot> unknown =
        threads.stream()
            .filter(
                each ->
                    each.state() == ThreadState.WAIT_CONDITION
                        && each.waitId() != null
                        && !isForRoomByCondition.containsKey(each.waitId().value()))
            .toList();
    lacksStacks = !unknown.isEmpty();
    if (unknown.isEmpty() || !ompt.mayPause()) {
      return;
    }
    ThreadSnapshot chosen = unknown.get(random.nextInt(unknown.size()));
    Thread thread = chosen.thread().javaThread();
    long condition = Objects.requireNonNull(chosen.waitId()).value();
    List<StackTraceElement> stack = ompt.stackOf(thread);
    WaitId still = ompt.getState(thread).waitId();
    if (still == null
        || still.value() != condition
        || stack.stream()
            .noneMatch(
                frame ->
                    frame.getMethodName().startsWith("await")
                        || frame.getMethodName().startsWith("wait"))) {
      return;
    }
    if (isForRoomByCondition.size() >= MAX_CONDITIONS) {
      isForRoomByCondition.values().removeIf(isForRoom -> !isForRoom || random.nextBoolean());
    }
    isForRoomByCondition.put(
        condition,
        stack.stream()
            .takeWhile(frame -> Frames.ownerOf(frame) == Frames.Owner.RUNTIME)
            .anyMatch(
                frame ->
                    frame.getMethodName().startsWith("put")
                        || frame.getMethodName().startsWith("offer")));
  }

  private boolean waitsForRoom(ThreadSnapshot thread) {
    return thread.waitId() != null
        && isForRoomByCondition.getOrDefault(thread.waitId().value(), false);
  }

  private WaitKind kindOf(ThreadSnapshot thread, WaitView wait) {
    return wait.kind() == WaitKind.CONDITION && waitsForRoom(thread)
        ? WaitKind.QUEUE_FULL
        : wait.kind();
  }

  /** One sample. */
  private final class Look {
    private final Map<Long, ThreadSnapshot> states = new HashMap<>();
    private final Map<Long, ThreadView> views = new HashMap<>();
    private final Map<Long, PoolView> pools = new HashMap<>();
    private final Map<Identity, Integer> groupSizes = new HashMap<>();

    private final Map<Long, Trail> trails = new HashMap<>();
    private final Map<List<Long>, Long> drawn = new HashMap<>();
    private final Map<Hop, Long> hopThreads = new HashMap<>();
    private final Map<Hop, ThreadSnapshot> hopExamples = new HashMap<>();
    private final Set<Long> awaitedPools = new HashSet<>();
    private int running;

    Look(List<ThreadSnapshot> threads, WaitSnapshot sketch) {
      for (ThreadSnapshot thread : threads) {
        states.put(thread.thread().id(), thread);
        groupSizes.merge(ompt.identityOf(thread.thread()), 1, Integer::sum);
        running += thread.state().isWork() ? 1 : 0;
      }
      for (ThreadView view : sketch.threads()) {
        views.put(view.id(), view);
        if (!states.containsKey(view.id())) {
          // Whoever holds the others up may be asleep in a crowd, of which the sample has few.
          ompt.snapshotOf(view.id()).ifPresent(thread -> states.put(view.id(), thread));
        }
      }
      sketch.pools().forEach(pool -> pools.put(pool.load().id(), pool));
    }

    boolean record(long nanos) {
      Map<Trail, Long> waiters = new HashMap<>();
      for (ThreadView view : views.values()) {
        ThreadSnapshot thread = states.get(view.id());
        if (thread != null && isHeldUp(thread, view.waiting())) {
          Trail trail = follow(view.id(), 0);
          if (!trail.hops.isEmpty() ? !isParallelWork(trail) : trail.end == null) {
            waiters.merge(trail, 1L + view.alike(), Long::sum);
          }
        }
      }
      for (PoolView pool : pools.values()) {
        addQueuedTasks(pool, waiters);
      }
      recordEnds(waiters, nanos);
      recordHops(nanos);
      return !waiters.isEmpty();
    }

    /**
     * Waiting for a signal, or for the next item of a queue, is idleness. So is watching over
     * others.
     */
    private boolean isHeldUp(ThreadSnapshot thread, WaitView wait) {
      boolean isAlone =
          thread.thread().pool() == null
              && groupSizes.getOrDefault(ompt.identityOf(thread.thread()), 0) <= 1;
      return switch (kindOf(thread, wait)) {
        case LOCK, READ_LOCK, WRITE_LOCK, MONITOR, CLASS_INIT, RESOURCE, QUEUE_FULL, CARRIER ->
            true;
        case SEMAPHORE, LATCH ->
            !wait.needs().isEmpty() && (wait.kind() == WaitKind.SEMAPHORE || !isAlone);
        case BARRIER -> thread.nanosInState() >= LATE_NANOS;
        case JOIN, GROUP -> !isAlone;
        case FUTURE ->
            !isJoiningItsOwnWork(thread, wait, isAlone)
                && (!isAlone || thread.nanosInState() < SUPERVISING_NANOS);
        default -> false;
      };
    }

    /**
     * The parts of a fork/join computation have no one runner, and go on as long as any thread
     * runs.
     */
    private boolean isJoiningItsOwnWork(ThreadSnapshot thread, WaitView wait, boolean isAlone) {
      Pool pool = thread.thread().pool();
      return wait.needs().isEmpty()
          && running > 0
          && (isAlone || (pool != null && pool.executor() instanceof ForkJoinPool));
    }

    /**
     * Whoever has handed work to threads that keep every core busy is not held up by any one of
     * them.
     */
    private boolean isParallelWork(Trail trail) {
      return trail.end != null
          && trail.end.state().isWork()
          && running >= Math.max(2, cores)
          && trail.hops.stream()
              .map(Hop::kind)
              .allMatch(
                  kind ->
                      kind == WaitKind.FUTURE
                          || kind == WaitKind.GROUP
                          || kind == WaitKind.JOIN
                          || kind == WaitKind.LATCH);
    }

    /**
     * Tasks in a queue wait too. They count for no more than the pool has workers, or one deep
     * queue would outweigh everything, and not at all where a thread that waits for them or runs
     * them counts already.
     */
    private void addQueuedTasks(PoolView pool, Map<Trail, Long> waiters) {
      if (pool.load().queued() == 0
          || pool.workers().isEmpty()
          || pool.load().busy() < pool.load().workers()
          || awaitedPools.contains(pool.load().id())) {
        return;
      }
      Trail trail = follow(draw(pool.workers()), 0);
      ThreadSnapshot worker = states.get(pool.workers().get(0));
      if (trail.equals(Trail.LOST) || worker == null) {
        return;
      }
      if (worker.thread().isVirtual()
          && !ompt.identityOf(worker.thread()).label().equals(pool.load().name())) {
        // These are the carriers. What waits for them are threads, and each counts.
        Identity carriers =
            history.lastReading().stream()
                .flatMap(last -> last.pools().stream())
                .map(PoolStatistics::identity)
                .filter(each -> each.label().equals(pool.load().name()))
                .findAny()
                .orElse(Identity.named(pool.load().name()));
        waiters.merge(
            trail.after(new Hop(carriers, WaitKind.NONE, "")), pool.load().queued(), Long::sum);
        return;
      }
      Pool own = worker.thread().pool();
      // A fork/join computation queues its own parts by design.
      if (trail.hops.isEmpty()
          && !(own != null && own.executor() instanceof ForkJoinPool && worker.state().isWork())) {
        waiters.merge(
            trail.after(new Hop(ompt.identityOf(worker.thread()), WaitKind.NONE, "")),
            Math.min(pool.load().queued(), pool.workers().size()),
            Long::sum);
      }
    }

    private Trail follow(long threadId, int depth) {
      Trail known = trails.get(threadId);
      if (known != null) {
        return known;
      }
      // Until it is known, whoever comes round to this thread again has gone in a circle.
      trails.put(threadId, Trail.LOST);
      ThreadSnapshot thread = states.get(threadId);
      ThreadView view = views.get(threadId);
      if (thread == null || thread.state() == ThreadState.IDLE || depth > 8 * MAX_HOPS) {
        return Trail.LOST;
      }
      WaitView wait = view == null ? WaitView.NONE : view.waiting();
      Trail trail;
      if (wait.needs().isEmpty() && !HELD.contains(wait.kind())) {
        boolean isEnd =
            switch (wait.kind()) {
              case NONE, SPIN, SLEEP, IO, PROCESS -> true;
              case IDLE, ENDED -> false;
              // A holder that waits for something unknown is as far as the chain can be followed.
              default ->
                  !isHeldUp(thread, wait)
                      || (depth > 0
                          && wait.kind() == WaitKind.FUTURE
                          && thread.nanosInState() >= LATE_NANOS);
            };
        trail = isEnd ? new Trail(List.of(), thread) : Trail.LOST;
      } else {
        Trail rest = followNeeds(wait.needs(), threadId, depth);
        Hop hop = new Hop(ompt.identityOf(thread.thread()), kindOf(thread, wait), objectOf(wait));
        hopThreads.merge(hop, 1L + (view == null ? 0 : view.alike()), Long::sum);
        hopExamples.put(hop, thread);
        trail = wait.needs().isEmpty() ? new Trail(List.of(hop), null) : rest.after(hop);
      }
      trails.put(threadId, trail);
      return trail;
    }

    private Trail followNeeds(List<Need> needs, long waiter, int depth) {
      // Those who are merely ahead in a lock's queue wait for its owner too.
      List<Need> telling = needs.stream().filter(need -> need.role() != Need.Role.AHEAD).toList();
      List<Long> candidates = new ArrayList<>();
      for (Need need : telling.isEmpty() ? needs : telling) {
        candidates.addAll(need.threads());
        for (Long id : need.pools()) {
          awaitedPools.add(id);
          PoolView pool = pools.get(id);
          candidates.addAll(pool == null ? List.of() : pool.workers());
        }
      }
      candidates.removeIf(
          id ->
              id == waiter
                  || !states.containsKey(id)
                  || states.get(id).state() == ThreadState.IDLE);
      return candidates.isEmpty() ? Trail.LOST : follow(draw(candidates), depth + 1);
    }

    /** All who wait for the same threads follow the same one, which keeps the ends few. */
    private long draw(List<Long> candidates) {
      return drawn.computeIfAbsent(candidates, all -> all.get(random.nextInt(all.size())));
    }

    private String objectOf(WaitView wait) {
      Awaited object = wait.object();
      boolean isNamed =
          switch (wait.kind()) {
            case FUTURE, JOIN, GROUP, CARRIER -> false;
            default -> true;
          };
      if (object == null || !isNamed) {
        return "";
      }
      String origin = object.origin();
      return origin == null
          ? (wait.kind() == WaitKind.CLASS_INIT || wait.kind() == WaitKind.MONITOR
              ? object.type()
              : "")
          : origin;
    }

    /**
     * Reads the stacks of the heaviest ends. The others count as their group's, or else have none.
     */
    private void recordEnds(Map<Trail, Long> waiters, long nanos) {
      Map<ThreadSnapshot, Long> weights = new HashMap<>();
      waiters.forEach(
          (trail, count) -> {
            if (trail.end != null) {
              weights.merge(trail.end, count, Long::sum);
            }
          });
      Map<List<Object>, List<Site>> stacks = new HashMap<>();
      weights.entrySet().stream()
          .sorted(Map.Entry.<ThreadSnapshot, Long>comparingByValue().reversed())
          .map(Map.Entry::getKey)
          .forEach(
              end -> {
                if (stacks.size() < MAX_ENDS
                    && ompt.mayPause()
                    && !stacks.computeIfAbsent(jobOf(end), unused -> framesOf(end)).isEmpty()) {
                  jobsRead.add(jobOf(end));
                }
                lacksStacks |= !jobsRead.contains(jobOf(end));
              });
      waiters.forEach(
          (trail, count) -> {
            ThreadSnapshot end = trail.end;
            List<Site> frames =
                end == null ? List.<Site>of() : stacks.getOrDefault(jobOf(end), List.of());
            history.add(
                end == null
                    ? new Row.Traced(
                        trail.hops, Identity.OTHER, ThreadState.UNDEFINED, "", List.of())
                    : new Row.Traced(
                        trail.hops,
                        ompt.identityOf(end.thread()),
                        end.state(),
                        addressOf(end),
                        frames),
                count * nanos,
                1);
          });
    }

    private List<Object> jobOf(ThreadSnapshot end) {
      return List.of(ompt.identityOf(end.thread()), end.state());
    }

    private String addressOf(ThreadSnapshot end) {
      ThreadView view = views.get(end.thread().id());
      Awaited socket = view == null ? null : view.waiting().object();
      return socket == null ? "" : Objects.requireNonNullElse(socket.address(), "");
    }

    /**
     * Returns no frames if the thread has moved on since the sketch, as it may hold nobody up any
     * more.
     */
    private List<Site> framesOf(ThreadSnapshot thread) {
      Thread own = thread.thread().javaThread();
      List<Site> frames = frameTable.split(ompt.stackOf(own)).frames();
      return ompt.getState(own).state() == thread.state() ? frames : List.of();
    }

    private void recordHops(long nanos) {
      if (sites.size() > MAX_SITES) {
        sites.clear();
      }
      if (jobsRead.size() > MAX_SITES) {
        jobsRead.clear();
      }
      List<Hop> unread =
          hopExamples.keySet().stream()
              .filter(hop -> !sites.containsKey(hop) || random.nextInt(SITE_EVERY) == 0)
              .toList();
      if (!unread.isEmpty() && !lacksStacks && ompt.mayPause()) {
        Hop hop = unread.get(random.nextInt(unread.size()));
        framesOf(Objects.requireNonNull(hopExamples.get(hop))).stream()
            .findFirst()
            .ifPresent(site -> sites.put(hop, site));
      }
      hopThreads.forEach(
          (hop, count) ->
              history.add(
                  new Row.HopTime(hop, sites.getOrDefault(hop, Site.UNKNOWN)), count * nanos));
    }
  }
}
