package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.Site;
import jompt.ompt.waits.Pinning;

/** Finds the sites where virtual threads have kept their carriers for long. */
public final class Pins {
  private static final long MIN_LONGEST_NANOS = 20_000_000;
  private static final long MIN_TOTAL_NANOS = 200_000_000;

  private final Map<Site, Latest> latest = new HashMap<>();

  /** A site's count of pinned waits, and when it was first seen to be that. */
  private record Latest(long count, long time) {}

  /**
   * Returns a finding for each site with one long pinned wait, or many short ones, and a recent
   * one.
   */
  public List<Diagnosis> check(List<Pinning> pinnings, long now) {
    List<Diagnosis> found = new ArrayList<>();
    for (Pinning each : pinnings) {
      Latest last =
          latest.merge(
              each.site(),
              new Latest(each.count(), now),
              (old, fresh) -> old.count == fresh.count ? old : fresh);
      if ((each.longestNanos() >= MIN_LONGEST_NANOS || each.nanos() >= MIN_TOTAL_NANOS)
          && now - last.time < Failures.RECENT_NANOS) {
        found.add(diagnose(each));
      }
    }
    return found;
  }

  private static Diagnosis diagnose(Pinning pinning) {
    String message =
        ("Virtual threads waited %s at %s without giving up their carrier thread, for %s in all"
                + " and at most %s.")
            .formatted(
                Figures.count(pinning.count(), "time"),
                pinning.site(),
                Figures.duration(pinning.nanos()),
                Figures.duration(pinning.longestNanos()));
    List<String> sites = List.of(pinning.site().toString());
    return Diagnosis.of(Kind.PINNED_VIRTUAL_THREAD, pinning.site(), message, List.of(), sites);
  }
}
