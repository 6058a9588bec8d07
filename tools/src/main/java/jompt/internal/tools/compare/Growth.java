package jompt.internal.tools.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jompt.internal.tools.findings.Figures;

/** Decides which costs grew by more than two runs of one program differ. */
record Growth(SavedReport older, SavedReport newer, Thresholds thresholds) {
  /** Less than this can come from one collection, or from the scheduler. */
  private static final double MIN_SECONDS = 0.1;

  /** Fewer tasks may be workers that last as long as the run does, however long that is. */
  private static final int MIN_COUNT = 10;

  /** A wait or task this much longer is within what a busy machine adds to each wake-up. */
  private static final double MIN_SECONDS_EACH = 0.000_2;

  /** A cost that grew, with the time that this added to the new run. */
  record Grown(double addedSeconds, List<String> lines) {}

  private record Change(double addedSeconds, String text) {}

  /** Returns what grew, the costliest first. */
  List<Grown> find() {
    return Stream.of(Measure.values())
        .filter(measure -> measure.isIn(older) && measure.isIn(newer))
        .flatMap(measure -> find(measure).stream())
        .sorted(Comparator.comparingDouble(Grown::addedSeconds).reversed())
        .toList();
  }

  private List<Grown> find(Measure measure) {
    boolean withLaterFields = !older.isOfFirstRelease() && !newer.isOfFirstRelease();
    Map<String, Cost> before = measure.costsIn(older, withLaterFields);
    Map<String, Cost> after = measure.costsIn(newer, withLaterFields);
    // Methods are sampled, so time may move between them by chance. Their sum is exact.
    if (measure == Measure.METHOD_WORK
        && (older.cores() == newer.cores()
            || changeOfWork(onlyIn(before, Map.of()), onlyIn(after, Map.of())).isEmpty())) {
      return List.of();
    }
    // A name that is new may be an old one, renamed. Then what came is no more than what went.
    boolean newNamesAreWorse =
        measure.isWaiting()
            && changeOfShare(onlyIn(before, after), onlyIn(after, before)).isPresent();
    List<Grown> grown = new ArrayList<>();
    after.forEach(
        (name, now) -> {
          Cost then = before.getOrDefault(name, Cost.NONE);
          if (before.containsKey(name) || newNamesAreWorse) {
            change(measure, then, now)
                .ifPresent(change -> grown.add(describe(measure, then, now, change)));
          }
        });
    return grown;
  }

  private Grown describe(Measure measure, Cost then, Cost now, Change change) {
    List<String> lines =
        new ArrayList<>(List.of(measure.title + " " + now.name(), "  " + change.text()));
    now.causeThatGrew(then, newer.seconds() / older.seconds())
        .filter(cause -> !cause.equals(now.name()))
        .ifPresent(cause -> lines.add("  mostly because of " + cause));
    return new Grown(change.addedSeconds(), lines);
  }

  /** Adds up the costs whose names the other run does not have. */
  private static Cost onlyIn(Map<String, Cost> these, Map<String, Cost> those) {
    double seconds =
        these.entrySet().stream()
            .filter(each -> !those.containsKey(each.getKey()))
            .mapToDouble(each -> each.getValue().seconds())
            .sum();
    return new Cost("", seconds, 0, Map.of());
  }

  private Optional<Change> change(Measure measure, Cost then, Cost now) {
    if ((measure == Measure.RUN_TIME || measure == Measure.METHOD_WORK)
        && older.cores() != newer.cores()) {
      return changeOfWork(then, now);
    }
    Optional<Change> ofEach = changeOfEach(measure, then, now);
    return measure.isWaiting()
        ? changeOfShare(then, now)
            .filter(unused -> measure != Measure.QUEUE_TIME || !isOnlyMoreTasks(then, now))
            .or(() -> ofEach)
        : ofEach;
  }

  /** More tasks that each wait as long as before are more load, not a slower queue. */
  private boolean isOnlyMoreTasks(Cost then, Cost now) {
    return then.count() > 0
        && now.count() > 0
        && now.seconds() / now.count() < thresholds.waitFactor() * then.seconds() / then.count();
  }

  private Optional<Change> changeOfShare(Cost then, Cost now) {
    double expected = then.seconds() * newer.seconds() / older.seconds();
    return counts(expected, now.seconds(), thresholds.waitFactor())
        ? Optional.of(
            new Change(
                now.seconds() - expected,
                "from %s to %s of the run's length"
                    .formatted(
                        Figures.percent(then.seconds() / older.seconds()),
                        Figures.percent(now.seconds() / newer.seconds()))))
        : Optional.empty();
  }

  private Optional<Change> changeOfEach(Measure measure, Cost then, Cost now) {
    if (Math.min(then.count(), now.count()) < (measure.isOfRegions() ? 1 : MIN_COUNT)) {
      return Optional.empty();
    }
    double before = then.seconds() / then.count();
    double after = now.seconds() / now.count();
    double factor =
        measure == Measure.REGION_WORK ? thresholds.workFactor() : thresholds.waitFactor();
    // Fewer waits that are each longer are no worse while they take less of the run.
    boolean lessInAll =
        measure.isWaiting()
            && now.seconds() / newer.seconds()
                < then.seconds() / older.seconds() / thresholds.workFactor();
    boolean tooBrief = measure.isWaiting() && after - before < MIN_SECONDS_EACH;
    return !lessInAll && !tooBrief && counts(before * now.count(), now.seconds(), factor)
        ? Optional.of(
            new Change(
                (after - before) * now.count(),
                "from %s to %s for each %s"
                    .formatted(duration(before), duration(after), measure.unit)))
        : Optional.empty();
  }

  /** On other cores a stream splits into other tasks, so only their sum can be compared. */
  private Optional<Change> changeOfWork(Cost then, Cost now) {
    double before = Math.min(then.seconds(), older.seconds() * older.cores());
    double after = Math.min(now.seconds(), newer.seconds() * newer.cores());
    return before > 0 && counts(before, after, thresholds.waitFactor())
        ? Optional.of(
            new Change(
                after - before,
                "from %s to %s in all".formatted(duration(before), duration(after))))
        : Optional.empty();
  }

  private boolean counts(double expected, double actual, double factor) {
    return actual >= expected * factor
        && actual - expected >= Math.max(MIN_SECONDS, thresholds.minShare() * newer.seconds());
  }

  private static String duration(double seconds) {
    return Figures.duration((long) (seconds * 1e9));
  }
}
