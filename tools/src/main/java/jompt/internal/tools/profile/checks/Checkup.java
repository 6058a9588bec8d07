package jompt.internal.tools.profile.checks;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.findings.Finding;

/** Runs the checks about speed. One thread at a time may use it. */
public final class Checkup {
  static final int MAX_FINDINGS = 100;

  private final List<Check> checks =
      List.of(
          new HotLock(),
          new BarrierImbalance(),
          new LowParallelism(),
          new TinyTasks(),
          new SerialCode(),
          new OneAtATime(),
          new BlockingTasks(),
          new ShortOfCores(),
          new GcBound(),
          new SpinWait());

  /**
   * Returns what holds in a period, the costliest first, each under a key that stays for as long as
   * it holds.
   */
  public Map<String, Finding> examine(Period period) {
    Map<String, Finding> findings = new LinkedHashMap<>();
    checks.stream()
        .flatMap(check -> check.examine(period).stream())
        .sorted(Comparator.comparingLong(Suspect::lostNanos).reversed())
        .limit(MAX_FINDINGS)
        .forEach(suspect -> findings.putIfAbsent(suspect.key(), suspect.finding()));
    return findings;
  }
}
