package jompt.internal.tools.profile.workspan;

import java.util.Arrays;
import java.util.List;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.Company;

/**
 * The call paths that were sampled along a {@link Chain}. Immutable. Once it is full, it keeps the
 * costliest.
 */
final class Trail {
  static final Trail EMPTY = new Trail(new Step[0]);

  private static final int MAX_STEPS = 48;

  /**
   * {@code rank} also has the time of the steps that this one displaced, so that a newcomer can
   * stay.
   */
  record Step(CallPath path, Company company, long nanos, long rank) {}

  private final Step[] steps;

  private Trail(Step[] steps) {
    this.steps = steps;
  }

  static Trail of(CallPath path, Company company, long nanos) {
    return new Trail(new Step[] {new Step(path, company, nanos, nanos)});
  }

  List<Step> steps() {
    return List.of(steps);
  }

  @SuppressWarnings("ReferenceEquality") // A record's equals is too slow for a callback.
  Trail plus(Trail other) {
    if (other.steps.length == 0 || steps.length == 0) {
      return steps.length == 0 ? other : this;
    }
    Step[] sum = Arrays.copyOf(steps, Math.min(MAX_STEPS, steps.length + other.steps.length));
    int size = steps.length;
    for (Step step : other.steps) {
      int same = 0;
      int least = 0;
      while (same < size && (sum[same].path != step.path || sum[same].company != step.company)) {
        least = sum[same].rank < sum[least].rank ? same : least;
        same++;
      }
      if (same < size) {
        sum[same] =
            new Step(
                step.path, step.company, sum[same].nanos + step.nanos, sum[same].rank + step.nanos);
      } else if (size < sum.length) {
        sum[size++] = step;
      } else {
        sum[least] = new Step(step.path, step.company, step.nanos, sum[least].rank + step.nanos);
      }
    }
    return new Trail(Arrays.copyOf(sum, size));
  }

  Trail scaled(double factor) {
    if (steps.length == 0) {
      return this;
    }
    Step[] scaled = new Step[steps.length];
    for (int i = 0; i < steps.length; i++) {
      scaled[i] =
          new Step(
              steps[i].path,
              steps[i].company,
              Math.round(factor * steps[i].nanos),
              Math.round(factor * steps[i].rank));
    }
    return new Trail(scaled);
  }
}
