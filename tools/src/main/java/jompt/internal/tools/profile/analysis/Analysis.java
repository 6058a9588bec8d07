package jompt.internal.tools.profile.analysis;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import jompt.internal.tools.profile.checks.Checkup;
import jompt.internal.tools.profile.checks.Period;
import jompt.internal.tools.profile.cpu.CpuClocks;
import jompt.internal.tools.profile.cpu.CpuSampler;
import jompt.internal.tools.profile.cpu.JvmClocks;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.Timings;
import jompt.internal.tools.profile.workspan.WholeProgram;
import jompt.internal.tools.profile.workspan.WorkSpanTool;
import jompt.ompt.Tool;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/** Explains a slow program: it measures, and runs the checks about speed on any recent period. */
public final class Analysis {
  /** The kinds of finding that it can make. */
  public static final List<String> KINDS =
      List.of(
          "hot_lock",
          "barrier_imbalance",
          "low_parallelism",
          "tiny_tasks",
          "serial_code",
          "one_at_a_time",
          "blocking_tasks",
          "short_of_cores",
          "gc_bound",
          "spin_wait");

  private static final long READING_NANOS = 4_000_000_000L;
  private static final int MAX_READINGS = 8;

  private record Totals(long time, Timings timings) {}

  private final @Nullable WorkSpanTool workSpan;
  private final CpuSampler sampler;
  private final ArrayDeque<Totals> earlier = new ArrayDeque<>(0);
  private @Nullable Checkup checkup;

  /** Creates an analysis that measures work and span too if {@code timesEveryTask} is set. */
  public Analysis(boolean timesEveryTask) {
    workSpan =
        timesEveryTask
            ? new WorkSpanTool(
                System::nanoTime,
                JvmClocks.open().map(CpuClocks.class::cast).orElse(CpuClocks.NONE))
            : null;
    sampler = new CpuSampler(workSpan);
  }

  /** Returns the tools to register. */
  public List<Tool> tools() {
    return workSpan == null ? List.of(sampler) : List.of(sampler, workSpan);
  }

  /**
   * Returns the findings that hold in a period, each under a key that stays for as long as it
   * holds.
   *
   * @param period the counters of the last half minute or less, or those of the whole run
   * @param hasEnded whether the run is over
   */
  public synchronized Map<String, Finding> examine(Statistics period, boolean hasEnded) {
    long now = System.nanoTime();
    long begin = now - period.uptimeNanos();
    long start = sampler.start();
    boolean isWholeRun = begin - start < Math.max(READING_NANOS / 2, (now - start) / 10);
    Tally all = sampler.tallies().wholeRun();
    Tally samples = isWholeRun ? all : sampler.tallies().since(begin);
    Timings timings =
        timingsSince(isWholeRun ? start : begin, now).with(samples, period.uptimeNanos());
    if (checkup == null) {
      checkup = new Checkup();
    }
    return checkup.examine(
        new Period(
            period,
            samples,
            timings,
            wholeProgram(all),
            Runtime.getRuntime().availableProcessors(),
            hasEnded && isWholeRun));
  }

  /** Returns the figures of a run that has lasted so long. */
  public Measurements measurements(long uptimeNanos) {
    Tally all = sampler.tallies().wholeRun();
    List<RegionProfile> regions =
        workSpan == null ? List.of() : workSpan.timings().with(all, uptimeNanos).regions();
    return new Measurements(
        regions,
        wholeProgram(all),
        sampler.hasClocks() ? Optional.of(Measurements.ThreadTime.of(all)) : Optional.empty(),
        all.total(Topic.PAUSES));
  }

  /** Returns what was given up to stay within bounds, by kind. */
  public Map<String, Long> dropped() {
    Map<String, Long> dropped = new TreeMap<>(sampler.dropped());
    if (workSpan != null) {
      dropped.putAll(workSpan.dropped());
    }
    return dropped;
  }

  private Optional<WholeProgram> wholeProgram(Tally all) {
    return workSpan == null ? Optional.empty() : Optional.of(workSpan.wholeProgram(all));
  }

  private Timings timingsSince(long begin, long now) {
    if (workSpan == null) {
      return Timings.NONE;
    }
    Timings totals = workSpan.timings();
    Totals nearest = new Totals(sampler.start(), Timings.NONE);
    for (Totals each : earlier) {
      nearest = Math.abs(each.time - begin) < Math.abs(nearest.time - begin) ? each : nearest;
    }
    if (earlier.isEmpty() || now - earlier.getLast().time >= READING_NANOS) {
      earlier.addLast(new Totals(now, totals));
    }
    if (earlier.size() > MAX_READINGS) {
      earlier.removeFirst();
    }
    return totals.minus(nearest.timings);
  }
}
