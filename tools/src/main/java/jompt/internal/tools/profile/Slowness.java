package jompt.internal.tools.profile;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.history.History;
import jompt.internal.tools.profile.sampling.Activity;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;

/**
 * Has the recent past judged for slowness, and tells the engine when what was found began and
 * ended.
 */
final class Slowness {
  private static final String SOURCE = "checks";
  private static final long MIN_SPACING_NANOS = 100_000_000L;
  private static final long LONGEST_JUDGED_WHOLE_NANOS = Duration.ofMinutes(5).toNanos();
  private static final int MAX_REMEMBERED = 500;

  /** A spell of waiting takes in the steps that have this much of the worst one's. */
  private static final double SPELL_SHARE = 0.25;

  private static final Map<String, Activity> WAITING_BY_KIND =
      Map.of("hot_lock", Activity.LOCK, "barrier_imbalance", Activity.BARRIER);

  private final History history;
  private final FindingEngine engine;
  private final Function<Statistics, Map<String, Finding>> checks;
  private final Set<String> raised = new HashSet<>();
  private Map<String, Finding> holding = Map.of();
  private long judgedAt = Long.MIN_VALUE / 2;
  private boolean isOver;

  Slowness(
      History history, FindingEngine engine, Function<Statistics, Map<String, Finding>> checks) {
    this.history = history;
    this.engine = engine;
    this.checks = checks;
  }

  /** Judges the recent past, unless the last judgement is younger than {@code allowedAge}. */
  synchronized void judgeRecent(long allowedAge) {
    if (!isOver && history.end() - judgedAt >= Math.max(MIN_SPACING_NANOS, allowedAge)) {
      Excerpt recent = history.latest(History.RECENT_NANOS);
      judgedAt = recent.to();
      publish(checks.apply(recent.statistics()), recent);
    }
  }

  /**
   * Judges for the last time. What has come and gone already is not raised again for the whole run.
   */
  synchronized void judgeAtEnd(boolean wantsWhole) {
    Excerpt whole = history.whole();
    if (!isOver && (wantsWhole || whole.nanos() <= LONGEST_JUDGED_WHOLE_NANOS)) {
      Map<String, Finding> found =
          new LinkedHashMap<>(whole.nanos() > History.RECENT_NANOS ? holding : Map.of());
      checks
          .apply(whole.statistics())
          .forEach(
              (key, finding) -> {
                String known = keyOf(key, finding, Map.of());
                boolean isNew =
                    !raised.contains(key)
                        && engine.findings().stream().noneMatch(old -> isAlike(old, finding));
                if (holding.containsKey(known) || isNew) {
                  found.put(known, finding);
                }
              });
      publish(found, whole);
    }
    isOver = true;
  }

  private void publish(Map<String, Finding> found, Excerpt period) {
    Instant origin = history.origin();
    Map<String, Finding> dated = new LinkedHashMap<>();
    found.forEach((key, finding) -> dated.put(keyOf(key, finding, found), finding));
    dated.replaceAll(
        (key, finding) ->
            holding.containsKey(key)
                ? finding
                : finding.during(
                    origin.plusNanos(spellOf(finding, period).findFirst().orElse(period).from()),
                    null));
    holding = dated;
    if (raised.size() < MAX_REMEMBERED) {
      raised.addAll(dated.keySet());
    }
    engine.update(
        SOURCE,
        dated,
        ended ->
            origin.plusNanos(
                spellOf(ended, history.latest(History.RECENT_NANOS * 4 / 3))
                    .reduce((earlier, later) -> later)
                    .orElse(period)
                    .to()));
  }

  /** A finding that takes another's place and names the same code is that one, going on. */
  private String keyOf(String key, Finding finding, Map<String, Finding> found) {
    return holding.containsKey(key)
        ? key
        : holding.entrySet().stream()
            .filter(old -> !found.containsKey(old.getKey()) && isAlike(old.getValue(), finding))
            .map(Map.Entry::getKey)
            .findAny()
            .orElse(key);
  }

  private static boolean isAlike(Finding one, Finding other) {
    return one.kind().equals(other.kind()) && one.sites().equals(other.sites());
  }

  /**
   * A check notices a spell late, and goes on seeing it for a while. The steps show when it really
   * was.
   */
  private static Stream<Excerpt> spellOf(Finding finding, Excerpt period) {
    Activity activity = WAITING_BY_KIND.get(finding.kind());
    if (activity == null) {
      return Stream.empty();
    }
    Map<Excerpt, Double> waiters = new LinkedHashMap<>();
    period
        .steps(100)
        .forEach(
            step ->
                waiters.put(
                    step,
                    (double)
                            step.stateNanos().values().stream()
                                .flatMap(states -> states.entrySet().stream())
                                .filter(state -> Activity.of(state.getKey()) == activity)
                                .mapToLong(Map.Entry::getValue)
                                .sum()
                        / Math.max(MIN_SPACING_NANOS, step.nanos())));
    double worst = Collections.max(waiters.values());
    return waiters.entrySet().stream()
        .filter(step -> step.getValue() >= SPELL_SHARE * worst)
        .map(Map.Entry::getKey);
  }
}
