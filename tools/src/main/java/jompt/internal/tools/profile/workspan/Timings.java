package jompt.internal.tools.profile.workspan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import jompt.internal.tools.profile.cpu.Tally;

/**
 * What timing every task has shown, for the whole run or a part of it.
 *
 * @param regions the sites at which a region has ended
 * @param promptWaits where tasks were awaited as soon as they were made
 * @param barrierLagNanos by how much the parties of barriers had less work than the last
 */
public record Timings(
    List<RegionProfile> regions, List<PromptWait> promptWaits, long barrierLagNanos) {
  /** Those of a run whose tasks are not timed. */
  public static final Timings NONE = new Timings(List.of(), List.of(), 0);

  /**
   * The tasks that one line has waited for at once.
   *
   * @param region the site of the region that this was in, or empty
   * @param nanos their work and their blocking
   */
  public record PromptWait(String site, String region, long tasks, long nanos) {}

  /** Returns what has been added since an earlier reading. */
  public Timings minus(Timings earlier) {
    return new Timings(
        minus(regions, earlier.regions, RegionProfile::site, RegionProfile::minus).stream()
            .filter(region -> region.runs() > 0)
            .toList(),
        minus(
            promptWaits,
            earlier.promptWaits,
            PromptWait::site,
            (now, then) ->
                new PromptWait(
                    now.site, now.region, now.tasks - then.tasks, now.nanos - then.nanos)),
        barrierLagNanos - earlier.barrierLagNanos);
  }

  /** Returns these with what the samples of the same {@code nanos} add. */
  public Timings with(Tally samples, long nanos) {
    return new Timings(
        regions.stream().map(region -> region.with(samples, nanos)).toList(),
        promptWaits,
        barrierLagNanos);
  }

  static <T> List<T> minus(
      List<T> later, List<T> earlier, Function<T, Object> key, BinaryOperator<T> minus) {
    Map<Object, T> before = new HashMap<>();
    earlier.forEach(each -> before.put(key.apply(each), each));
    List<T> differences = new ArrayList<>();
    for (T each : later) {
      T old = before.get(key.apply(each));
      differences.add(old == null ? each : minus.apply(each, old));
    }
    return differences;
  }

  static List<Long> minusEach(List<Long> later, List<Long> earlier) {
    return IntStream.range(0, later.size()).mapToObj(i -> later.get(i) - earlier.get(i)).toList();
  }
}
