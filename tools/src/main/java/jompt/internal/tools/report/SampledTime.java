package jompt.internal.tools.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jompt.internal.tools.history.FrameTable;
import jompt.internal.tools.history.Row;
import jompt.internal.tools.profile.sampling.Activity;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.SiteShare;

/** A report's counted time, divided among the stacks that were sampled in it. */
final class SampledTime {
  private static final int MAX_METHODS = 20;
  private static final int MAX_LEAVES = 5;
  private static final int MIN_LOCK_SAMPLES = 5;

  /**
   * One method of the application's.
   *
   * @param nanos the time in which it was the application's innermost frame
   * @param leaves of that, the time in each innermost frame of the JDK or of a library
   */
  record MethodTime(String method, long nanos, List<Map.Entry<String, Long>> leaves) {}

  private final Map<Row.Sampled, Long> nanosByStack = new HashMap<>();
  private final Map<String, Long> unsampled = new HashMap<>();
  private final boolean isWork;
  private long samples;

  private SampledTime(Report report, boolean isWork) {
    this.isWork = isWork;
    for (PoolStatistics pool : report.statistics().pools()) {
      pool.stateNanos()
          .forEach(
              (state, nanos) -> {
                if (covers(state)) {
                  unsampled.merge(headingOf(pool.identity(), state), nanos, Long::sum);
                }
              });
    }
    Map<String, Long> sampled = new HashMap<>();
    stacksOf(report)
        .forEach(
            (stack, nanos) -> {
              if (covers(stack.state())) {
                nanosByStack.put(stack, nanos);
                sampled.merge(headingOf(stack.group(), stack.state()), nanos, Long::sum);
                samples += report.excerpt().samplesOf(stack);
              }
            });
    nanosByStack.replaceAll(
        (stack, nanos) -> {
          String heading = headingOf(stack.group(), stack.state());
          return Math.round(
              (double) nanos
                  * unsampled.getOrDefault(heading, 0L)
                  / sampled.getOrDefault(heading, nanos));
        });
    unsampled.keySet().removeAll(sampled.keySet());
  }

  /** Returns the work, by pool. */
  static SampledTime work(Report report) {
    return new SampledTime(report, true);
  }

  /** Returns the waiting, by kind of wait. */
  static SampledTime waiting(Report report) {
    return new SampledTime(report, false);
  }

  long samples() {
    return samples;
  }

  /** Returns all of the time as a flame graph, with what no sample met under its own name. */
  CallTree tree() {
    CallTree tree = new CallTree();
    for (Map.Entry<Row.Sampled, Long> each :
        Report.falling(nanosByStack.entrySet(), Map.Entry::getValue)) {
      Row.Sampled stack = each.getKey();
      tree.add(
          headingOf(stack.group(), stack.state()),
          Stream.concat(leafOf(stack).stream(), stack.frames().stream()).toList(),
          each.getValue());
    }
    unsampled.forEach((heading, nanos) -> tree.add(List.of(heading, "(not sampled)"), nanos));
    return tree;
  }

  /** Returns the methods with the most time. */
  List<MethodTime> methods() {
    Map<String, Long> nanosByMethod = new HashMap<>();
    Map<String, Map<String, Long>> leavesByMethod = new HashMap<>();
    nanosByStack.forEach(
        (stack, nanos) -> {
          List<Site> leaf = leafOf(stack);
          if (nanos > 0 && stack.frames().size() + leaf.size() > 0) {
            String method =
                FrameTable.nameOf((stack.frames().isEmpty() ? leaf : stack.frames()).get(0));
            nanosByMethod.merge(method, nanos, Long::sum);
            if (!stack.frames().isEmpty() && !leaf.isEmpty()) {
              leavesByMethod
                  .computeIfAbsent(method, unused -> new HashMap<>())
                  .merge(FrameTable.nameOf(leaf.get(0)), nanos, Long::sum);
            }
          }
        });
    return greatest(nanosByMethod, MAX_METHODS).stream()
        .map(
            each ->
                new MethodTime(
                    each.getKey(),
                    each.getValue(),
                    greatest(leavesByMethod.getOrDefault(each.getKey(), Map.of()), MAX_LEAVES)))
        .toList();
  }

  /** Of the JDK's frames in a wait, only the call that was made says anything. */
  private List<Site> leafOf(Row.Sampled stack) {
    List<Site> leaf = stack.leaf();
    int first = 0;
    while (!isWork
        && first + 1 < leaf.size()
        && !stack.frames().isEmpty()
        && Frames.ownerOf(leaf.get(first + 1).className()) == Frames.Owner.RUNTIME) {
      first++;
    }
    return leaf.subList(first, leaf.size());
  }

  /**
   * Where hardly any waiter for a lock was sampled, the places that the locks have counted say
   * more.
   */
  private static Map<Row.Sampled, Long> stacksOf(Report report) {
    Map<Row.Sampled, Long> stacks = report.excerpt().nanosOf(Row.Sampled.class);
    List<Row.Sampled> atLocks =
        stacks.keySet().stream()
            .filter(stack -> Activity.of(stack.state()) == Activity.LOCK)
            .toList();
    List<SiteShare> waiters =
        report.statistics().locks().stream()
            .flatMap(lock -> lock.waiters().stream())
            .filter(waiter -> waiter.nanos() > 0)
            .toList();
    // The locks know nothing of a wait that still lasts.
    long counted = waiters.stream().mapToLong(SiteShare::nanos).sum();
    boolean knowMost =
        2 * counted
            > StateTimes.of(report.statistics(), state -> Activity.of(state) == Activity.LOCK);
    if (knowMost
        && atLocks.stream().mapToLong(report.excerpt()::samplesOf).sum() < MIN_LOCK_SAMPLES) {
      atLocks.forEach(stacks::remove);
      waiters.forEach(
          waiter ->
              stacks.merge(
                  new Row.Sampled(
                      Identity.OTHER, ThreadState.WAIT_LOCK, List.of(), waiter.frames()),
                  waiter.nanos(),
                  Long::sum));
    }
    return stacks;
  }

  private boolean covers(ThreadState state) {
    return isWork ? state.isWork() : state.isWait();
  }

  private String headingOf(Identity group, ThreadState state) {
    return isWork ? group.name() : Activity.of(state).label();
  }

  private static List<Map.Entry<String, Long>> greatest(Map<String, Long> nanos, int most) {
    return Report.falling(nanos.entrySet(), Map.Entry::getValue).stream().limit(most).toList();
  }
}
