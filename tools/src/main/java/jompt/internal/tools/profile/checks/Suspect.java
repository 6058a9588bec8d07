package jompt.internal.tools.profile.checks;

import jompt.ompt.findings.Finding;

/**
 * A finding, with what is needed to know it again and to rank it.
 *
 * @param subject the lock, barrier, region or task site that it is about
 * @param lostNanos roughly how much thread time the fault costs
 */
record Suspect(String subject, long lostNanos, Finding finding) {
  String key() {
    return finding.kind() + " " + subject;
  }
}
