package jompt.internal.tools.profile.checks;

import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.percent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.cpu.Topic;
import jompt.internal.tools.profile.workspan.SpanBounds;
import jompt.ompt.Frames;

/** Much of the CPU time goes into loops that only wait for another thread. */
final class SpinWait implements Check {
  private static final long MIN_SPIN_NANOS = 400_000_000;

  @Override
  public List<Suspect> examine(Period period) {
    Tally samples = period.samples();
    long seen = samples.total(Topic.SPINS);
    // The stacks may cover only a part of the CPU time.
    long spun = Math.max(seen, Math.round(samples.spinShare() * samples.total(Topic.CPU)));
    if (spun < MIN_SPIN_NANOS
        || 2 * seen < MIN_SPIN_NANOS
        || samples.spinShare() < SpanBounds.MUCH_SPINNING) {
      return List.of();
    }
    // A library that spins does so by design, and the application cannot change it.
    Map<CallPath, Long> own = new HashMap<>(samples.byPath(Topic.SPINS));
    own.keySet()
        .removeIf(
            path ->
                path.frames().isEmpty()
                    || Frames.ownerOf(path.frames().get(0).className())
                        != Frames.Owner.APPLICATION);
    return MethodTime.of(own, Map.of()).stream()
        .limit(1)
        .filter(loop -> 4 * loop.nanos() >= seen)
        .map(
            loop -> {
              String message =
                  "%s of the sampled CPU time, %s, was no work but waiting in a loop for another thread, mostly in %s."
                      .formatted(percent(samples.spinShare()), duration(spun), loop.site());
              return new Suspect(
                      "spin_wait",
                      "",
                      spun,
                      message,
                      "Wait with a latch, a future, a condition or a blocking queue, which frees the core. If the tasks must take turns, more threads cannot make them faster.",
                      List.of(loop.site().toString()))
                  .with(loop);
            })
        .toList();
  }
}
