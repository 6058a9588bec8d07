package jompt.internal.tools.profile.checks;

import java.util.List;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.ompt.Site;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Identity;

/**
 * A finding, with what is needed to know it again and to rank it.
 *
 * @param subject the lock, barrier, region, pool or site that it is about
 * @param lostNanos roughly how much thread time the fault costs
 */
record Suspect(String subject, long lostNanos, Finding finding) {
  Suspect(
      String kind,
      String subject,
      long lostNanos,
      String message,
      String advice,
      List<String> sites) {
    this(
        subject,
        lostNanos,
        new Finding(
            kind, false, true, message, advice, List.of(), sites.stream().distinct().toList()));
  }

  /** Returns it with the sampled stack of the method to blame. */
  Suspect with(MethodTime method) {
    return new Suspect(
        subject,
        lostNanos,
        finding.withStacks(
            List.of(
                new Finding.Stack(
                    List.of(), method.frames().stream().map(Site::toString).toList()))));
  }

  String key() {
    return finding.kind() + " " + subject;
  }

  /**
   * Returns words for a pool, a lock or a barrier: its name, and where it is from if that tells
   * more.
   */
  static String wordsFor(String noun, Identity identity) {
    if (!identity.label().contains(identity.name())) {
      return "the %s %s from %s".formatted(noun, identity.name(), identity.label());
    }
    return identity.site() == null && !identity.label().contains("(") && noun.equals("pool")
        ? "the pool " + identity.label()
        : "the %s from %s".formatted(noun, identity.label());
  }
}
