package jompt.internal.tools.bottleneck;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Hop;
import jompt.internal.tools.history.Row;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;

/**
 * Samples where waiting ends, after wPerf (OSDI 2018). One sample follows the waits of a {@link
 * WaitGraph}, which needs no stacks. Only those of the few ends are read, as far as the allowance
 * of pauses goes. One thread uses it.
 */
public final class WaitTracer {
  private static final int MAX_ENDS = 3;
  private static final int MAX_REMEMBERED = 128;

  /** In how many samples of a known hop its site is read again. */
  private static final int SITE_EVERY = 8;

  /** The threads of one group in one state. The stack of one stands for all of them. */
  private record Job(Identity group, ThreadState state) {}

  private final Ompt ompt;
  private final History history;
  private final FrameTable frameTable;
  private final QueueConditions conditions;
  private final SplittableRandom random = new SplittableRandom();
  private final Map<Hop, Site> sites = new HashMap<>();
  private final Set<Job> jobsRead = new HashSet<>();
  private boolean lacksStacks = true;

  /** Creates a tracer that leaves its samples in a history. */
  public WaitTracer(Ompt ompt, History history, FrameTable frameTable) {
    this.ompt = ompt;
    this.history = history;
    this.frameTable = frameTable;
    conditions = new QueueConditions(ompt);
  }

  /**
   * Takes one sample, which stands for so many nanoseconds, and returns whether anything was held
   * up.
   */
  public boolean sample(List<ThreadSnapshot> threads, long nanos) {
    lacksStacks = conditions.learnOne(threads);
    List<PoolStatistics> pools = history.lastReading().map(Statistics::pools).orElse(List.of());
    if (pools.stream().noneMatch(pool -> pool.queued() > 0)
        && threads.stream().noneMatch(thread -> WaitGraph.mayBeHeldUp(thread, conditions))) {
      history.add(new Row.TracedTime(), nanos);
      return false;
    }
    WaitGraph graph = new WaitGraph(ompt, conditions, threads, pools);
    Map<WaitPath, Long> waiters = graph.followAll();
    Map<Job, List<Site>> stacks = readEnds(waiters);
    Map<Hop, WaitGraph.Waiters> hops = graph.hops();
    readSiteOfOne(hops);
    history.addTogether(
        () -> {
          history.add(new Row.TracedTime(), nanos);
          waiters.forEach(
              (path, count) -> history.add(rowOf(path, graph, stacks), count * nanos, 1));
          hops.forEach(
              (hop, held) ->
                  history.add(
                      new Row.HopTime(hop, sites.getOrDefault(hop, Site.UNKNOWN)),
                      held.count() * nanos));
        });
    return !waiters.isEmpty();
  }

  /** Returns whether the last sample went without a stack of which it had never had the like. */
  public boolean lacksStacks() {
    return lacksStacks;
  }

  /** Reads the stacks of the ends that hold up the most. */
  private Map<Job, List<Site>> readEnds(Map<WaitPath, Long> waiters) {
    if (jobsRead.size() > MAX_REMEMBERED) {
      jobsRead.clear();
    }
    Map<ThreadSnapshot, Long> weights = new HashMap<>();
    waiters.forEach(
        (path, count) -> {
          ThreadSnapshot end = path.end();
          if (end != null) {
            weights.merge(end, count, Long::sum);
          }
        });
    List<ThreadSnapshot> heaviestFirst =
        weights.entrySet().stream()
            .sorted(Map.Entry.<ThreadSnapshot, Long>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList();
    Map<Job, List<Site>> stacks = new HashMap<>();
    for (ThreadSnapshot end : heaviestFirst) {
      Job job = jobOf(end);
      if (stacks.size() < MAX_ENDS
          && ompt.mayPause()
          && !stacks.computeIfAbsent(job, unused -> framesOf(end)).isEmpty()) {
        jobsRead.add(job);
      }
      lacksStacks |= !jobsRead.contains(job);
    }
    return stacks;
  }

  private Row.Traced rowOf(WaitPath path, WaitGraph graph, Map<Job, List<Site>> stacks) {
    ThreadSnapshot end = path.end();
    if (end == null) {
      return new Row.Traced(path.hops(), Identity.OTHER, ThreadState.UNDEFINED, "", List.of());
    }
    Job job = jobOf(end);
    return new Row.Traced(
        path.hops(),
        job.group,
        job.state,
        graph.addressOf(end),
        stacks.getOrDefault(job, List.of()));
  }

  private Job jobOf(ThreadSnapshot end) {
    return new Job(ompt.identityOf(end.thread()), end.state());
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

  private void readSiteOfOne(Map<Hop, WaitGraph.Waiters> hops) {
    if (sites.size() > MAX_REMEMBERED) {
      sites.clear();
    }
    List<Map.Entry<Hop, WaitGraph.Waiters>> unread =
        hops.entrySet().stream()
            .filter(hop -> !sites.containsKey(hop.getKey()) || random.nextInt(SITE_EVERY) == 0)
            .toList();
    if (!unread.isEmpty() && !lacksStacks && ompt.mayPause()) {
      Map.Entry<Hop, WaitGraph.Waiters> hop = unread.get(random.nextInt(unread.size()));
      framesOf(hop.getValue().example()).stream()
          .findFirst()
          .ifPresent(site -> sites.put(hop.getKey(), site));
    }
  }
}
