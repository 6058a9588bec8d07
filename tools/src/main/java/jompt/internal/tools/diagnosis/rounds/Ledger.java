package jompt.internal.tools.diagnosis.rounds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.ompt.findings.Finding;

/** Every finding of the run. Each is logged when it first appears. One thread at a time writes. */
final class Ledger {
  static final int MAX_FINDINGS = 500;

  /** A suspicion that comes and goes, like a party that is late in each phase, must not flood. */
  private static final long QUIET_NANOS = 60_000_000_000L;

  private final Consumer<String> log;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Entry> active = new HashMap<>();
  private volatile List<Finding> findings = List.of();
  private long dropped;

  /** What holds now but found no room. It is counted as dropped once, not in each round. */
  private final Set<String> refused = new HashSet<>();

  private static final class Entry {
    Finding finding;
    boolean wasLogged;
    final long since;

    Entry(Finding finding, long since) {
      this.finding = finding;
      this.since = since;
    }
  }

  Ledger(Consumer<String> log) {
    this.log = log;
  }

  /** Takes all that holds now, and clears the rest. Of two with one key, the first counts. */
  void update(List<Diagnosis> current, long now) {
    Map<String, Finding> byKey = new LinkedHashMap<>();
    current.forEach(diagnosis -> byKey.putIfAbsent(diagnosis.key(), diagnosis.finding()));
    active.forEach(
        (key, entry) -> entry.finding = byKey.getOrDefault(key, entry.finding.cleared()));
    active.keySet().retainAll(byKey.keySet());
    refused.retainAll(byKey.keySet());
    byKey.forEach(
        (key, finding) -> {
          if (!active.containsKey(key) && makeRoom(key)) {
            Entry entry = new Entry(finding, now);
            entry.wasLogged = finding.proven() || !wasLoggedLately(finding, now);
            if (entry.wasLogged) {
              log.accept(lineOf(finding));
            }
            entries.add(entry);
            active.put(key, entry);
          }
        });
    findings = entries.stream().map(entry -> entry.finding).toList();
  }

  private boolean makeRoom(String key) {
    if (entries.size() < MAX_FINDINGS) {
      return true;
    }
    boolean evicted =
        entries.stream()
            .filter(entry -> !entry.finding.active())
            .findFirst()
            .map(entries::remove)
            .orElse(false);
    if (evicted || refused.add(key)) {
      dropped++;
    }
    return evicted;
  }

  private boolean wasLoggedLately(Finding finding, long now) {
    return entries.stream()
        .anyMatch(
            entry ->
                entry.wasLogged
                    && !entry.finding.active()
                    && now - entry.since < QUIET_NANOS
                    && entry.finding.kind().equals(finding.kind())
                    && entry.finding.sites().equals(finding.sites()));
  }

  /** Names and exception messages are the application's, and must not start a line of their own. */
  private static String lineOf(Finding finding) {
    return "%s%s: %s Advice: %s"
        .formatted(
            finding.kind(),
            finding.proven() ? " (proven)" : "",
            finding.message(),
            finding.advice())
        .replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ");
  }

  List<Finding> findings() {
    return findings;
  }

  long dropped() {
    return dropped;
  }
}
