package jompt.internal.tools.bottleneck;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import jompt.internal.tools.history.Hop;
import jompt.ompt.Ompt;
import jompt.ompt.Pool;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;

/**
 * Who waits for whom at one moment. It follows each thread that is held up to one that runs, sleeps
 * or waits for I/O. Where several threads could end a wait, one is drawn at random, so that over
 * many samples each gets its share.
 */
final class WaitGraph {
  private static final int MAX_DEPTH = 8 * WaitPath.MAX_HOPS;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /**
   * A lone thread that has waited this long for a task is watching over it, like a server's main.
   */
  private static final long SUPERVISING_NANOS = 2_000_000_000L;

  /**
   * Some thread always comes last to a barrier. A shorter wait than this is the scheduler's doing.
   */
  private static final long LATE_NANOS = 10_000_000L;

  private static final Set<WaitKind> HELD =
      EnumSet.of(
          WaitKind.LOCK,
          WaitKind.READ_LOCK,
          WaitKind.WRITE_LOCK,
          WaitKind.MONITOR,
          WaitKind.RESOURCE);

  private static final Set<WaitKind> FOR_OTHERS_WORK =
      EnumSet.of(WaitKind.FUTURE, WaitKind.GROUP, WaitKind.JOIN, WaitKind.LATCH);

  /** The threads that take one hop: how many, and one of them. */
  record Waiters(long count, ThreadSnapshot example) {}

  private final Ompt ompt;
  private final QueueConditions conditions;
  private final List<PoolStatistics> countedPools;
  private final SplittableRandom random = new SplittableRandom();

  private final Map<Long, ThreadSnapshot> states = new HashMap<>();
  private final Map<Long, ThreadView> views = new HashMap<>();
  private final Map<Long, PoolView> pools = new HashMap<>();
  private final Map<Identity, Integer> groupSizes = new HashMap<>();

  private final Map<Long, WaitPath> paths = new HashMap<>();
  private final Map<List<Long>, Long> drawn = new HashMap<>();
  private final Map<Hop, Waiters> hops = new HashMap<>();
  private final Set<Long> awaitedPools = new HashSet<>();
  private int running;

  /** Takes a sketch of the waits. {@code countedPools} are those of the last reading. */
  WaitGraph(
      Ompt ompt,
      QueueConditions conditions,
      List<ThreadSnapshot> threads,
      List<PoolStatistics> countedPools) {
    this.ompt = ompt;
    this.conditions = conditions;
    this.countedPools = countedPools;
    WaitSnapshot sketch = ompt.waits().sketch();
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

  /**
   * Returns false if a thread's state alone shows that it is not held up, which saves the sketch.
   */
  static boolean mayBeHeldUp(ThreadSnapshot thread, QueueConditions conditions) {
    return switch (thread.state()) {
      case WAIT_CONDITION -> conditions.waitsForRoom(thread);
      case WAIT_SLEEP, WAIT_IO -> false;
      case WAIT_LATCH, WAIT_TASKGROUP, WAIT_TASKWAIT ->
          thread.thread().pool() != null
              || thread.thread().isVirtual()
              || thread.nanosInState() < SUPERVISING_NANOS;
      default -> thread.state().isWait();
    };
  }

  /** Returns how many threads and queued tasks are held up along each path. */
  Map<WaitPath, Long> followAll() {
    Map<WaitPath, Long> waiters = new HashMap<>();
    for (ThreadView view : views.values()) {
      ThreadSnapshot thread = states.get(view.id());
      if (thread != null && isHeldUp(thread, view.waiting())) {
        WaitPath path = follow(view.id(), 0);
        if (path.hops().isEmpty() ? path.end() == null : !isParallelWork(path)) {
          waiters.merge(path, 1L + view.alike(), Long::sum);
        }
      }
    }
    for (PoolView pool : pools.values()) {
      addQueuedTasks(pool, waiters);
    }
    return waiters;
  }

  /** Returns each hop that {@link #followAll} came by. */
  Map<Hop, Waiters> hops() {
    return hops;
  }

  /** Returns the other end of the socket that a thread waits for, or nothing. */
  String addressOf(ThreadSnapshot end) {
    ThreadView view = views.get(end.thread().id());
    Awaited socket = view == null ? null : view.waiting().object();
    return socket == null ? "" : Objects.requireNonNullElse(socket.address(), "");
  }

  /**
   * Waiting for a signal, or for the next item of a queue, is idleness. So is watching over others.
   */
  private boolean isHeldUp(ThreadSnapshot thread, WaitView wait) {
    boolean isAlone =
        thread.thread().pool() == null
            && groupSizes.getOrDefault(ompt.identityOf(thread.thread()), 0) <= 1;
    return switch (conditions.kindOf(thread, wait)) {
      case LOCK, READ_LOCK, WRITE_LOCK, MONITOR, CLASS_INIT, RESOURCE, QUEUE_FULL, CARRIER -> true;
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
   * The parts of a fork/join computation have no one runner, and go on as long as any thread runs.
   */
  private boolean isJoiningItsOwnWork(ThreadSnapshot thread, WaitView wait, boolean isAlone) {
    Pool pool = thread.thread().pool();
    return wait.needs().isEmpty()
        && running > 0
        && (isAlone || (pool != null && pool.executor() instanceof ForkJoinPool));
  }

  /**
   * Whoever has handed work to threads that keep every core busy is not held up by any one of them.
   */
  private boolean isParallelWork(WaitPath path) {
    ThreadSnapshot end = path.end();
    return end != null
        && end.state().isWork()
        && running >= Math.max(2, CORES)
        && path.hops().stream().map(Hop::kind).allMatch(FOR_OTHERS_WORK::contains);
  }

  /**
   * Tasks in a queue wait too. They count for no more than the pool has workers, or one deep queue
   * would outweigh everything, and not at all where a thread that waits for them or runs them
   * counts already.
   */
  private void addQueuedTasks(PoolView pool, Map<WaitPath, Long> waiters) {
    if (pool.load().queued() == 0
        || pool.workers().isEmpty()
        || pool.load().busy() < pool.load().workers()
        || awaitedPools.contains(pool.load().id())) {
      return;
    }
    WaitPath path = follow(draw(pool.workers()), 0);
    ThreadSnapshot worker = states.get(pool.workers().get(0));
    if (path.equals(WaitPath.LOST) || worker == null) {
      return;
    }
    if (worker.thread().isVirtual()
        && !ompt.identityOf(worker.thread()).label().equals(pool.load().name())) {
      // These are the carriers. What waits for them are threads, and each counts.
      Identity carriers =
          countedPools.stream()
              .map(PoolStatistics::identity)
              .filter(each -> each.label().equals(pool.load().name()))
              .findAny()
              .orElse(Identity.named(pool.load().name()));
      waiters.merge(
          path.after(new Hop(carriers, WaitKind.NONE, "")), pool.load().queued(), Long::sum);
      return;
    }
    Pool own = worker.thread().pool();
    // A fork/join computation queues its own parts by design.
    if (path.hops().isEmpty()
        && !(own != null && own.executor() instanceof ForkJoinPool && worker.state().isWork())) {
      waiters.merge(
          path.after(new Hop(ompt.identityOf(worker.thread()), WaitKind.NONE, "")),
          Math.min(pool.load().queued(), pool.workers().size()),
          Long::sum);
    }
  }

  private WaitPath follow(long threadId, int depth) {
    WaitPath known = paths.get(threadId);
    if (known != null) {
      return known;
    }
    // Until it is known, whoever comes round to this thread again has gone in a circle.
    paths.put(threadId, WaitPath.LOST);
    ThreadSnapshot thread = states.get(threadId);
    ThreadView view = views.get(threadId);
    if (thread == null || thread.state() == ThreadState.IDLE || depth > MAX_DEPTH) {
      return WaitPath.LOST;
    }
    WaitView wait = view == null ? WaitView.NONE : view.waiting();
    WaitPath path;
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
      path = isEnd ? new WaitPath(List.of(), thread) : WaitPath.LOST;
    } else {
      WaitPath rest = followNeeds(wait.needs(), threadId, depth);
      Hop hop =
          new Hop(
              ompt.identityOf(thread.thread()), conditions.kindOf(thread, wait), objectOf(wait));
      hops.merge(
          hop,
          new Waiters(1L + (view == null ? 0 : view.alike()), thread),
          (earlier, next) -> new Waiters(earlier.count + next.count, thread));
      path = wait.needs().isEmpty() ? new WaitPath(List.of(hop), null) : rest.after(hop);
    }
    paths.put(threadId, path);
    return path;
  }

  private WaitPath followNeeds(List<Need> needs, long waiter, int depth) {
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
            id == waiter || !states.containsKey(id) || states.get(id).state() == ThreadState.IDLE);
    return candidates.isEmpty() ? WaitPath.LOST : follow(draw(candidates), depth + 1);
  }

  /** All who wait for the same threads follow the same one, which keeps the ends few. */
  private long draw(List<Long> candidates) {
    return drawn.computeIfAbsent(candidates, all -> all.get(random.nextInt(all.size())));
  }

  private static String objectOf(WaitView wait) {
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
}
