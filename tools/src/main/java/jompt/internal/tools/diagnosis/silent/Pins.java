package jompt.internal.tools.diagnosis.silent;

import java.util.List;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.waits.Pinning;

/** Finds the sites where virtual threads have kept their carriers for long. */
public final class Pins {
  private static final long MIN_LONGEST_NANOS = 20_000_000;
  private static final long MIN_TOTAL_NANOS = 200_000_000;

  private Pins() {}

  /** Returns a finding for each site with one long pinned wait, or many short ones. */
  public static List<Diagnosis> check(List<Pinning> pinnings) {
    return pinnings.stream()
        .filter(each -> each.longestNanos() >= MIN_LONGEST_NANOS || each.nanos() >= MIN_TOTAL_NANOS)
        .map(Pins::diagnose)
        .toList();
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
    return Diagnosis.of(
        Kind.PINNED_VIRTUAL_THREAD, pinning.site(), false, message, List.of(), sites);
  }
}
