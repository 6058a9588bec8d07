package jompt.internal.tools.findings;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import jompt.ompt.findings.Finding;
import org.jspecify.annotations.Nullable;

/**
 * Gives every finding its life. A source says what holds now; the engine begins what is new, keeps
 * the latest words of what goes on, and ends the rest. Any thread but a callback's may use it.
 */
public final class FindingEngine {
  static final int MAX_FINDINGS = 500;

  /** Past this much text, ended findings are forgotten and new ones keep no stacks. */
  static final int MAX_CHARS = 500_000;

  /** A suspicion that comes and goes, like a party that is late in each phase, must not flood. */
  private static final Duration QUIET = Duration.ofMinutes(1);

  private static final class Entry {
    Finding finding;
    @Nullable Instant announced;

    Entry(Finding finding) {
      this.finding = finding;
    }
  }

  /**
   * What one source holds now. What found no room is counted as dropped once, not in each round.
   */
  private static final class Held {
    final Map<String, Entry> active = new HashMap<>();
    final Set<String> refused = new HashSet<>();
  }

  private final Consumer<String> log;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Held> bySource = new HashMap<>();
  private volatile @Nullable Consumer<Finding> listener;
  private volatile List<Finding> findings = List.of();
  private final AtomicLong dropped = new AtomicLong();

  /** Creates an engine that gives {@code log} one line for each new finding. */
  public FindingEngine(Consumer<String> log) {
    this.log = log;
  }

  /**
   * Sets who else is told of each finding that is logged. It is among {@link #findings} by then.
   */
  public void onNew(Consumer<Finding> told) {
    listener = told;
  }

  /**
   * Takes all that holds now by one source's account, and ends that source's other findings.
   *
   * @param byKey the findings, each under a key that stays the same for as long as it is the same
   *     incident
   */
  public void update(String source, Map<String, Finding> byKey) {
    update(source, byKey, ended -> Instant.now());
  }

  /** Like {@link #update(String, Map)}, for a source that can tell when a finding really ended. */
  public void update(String source, Map<String, Finding> byKey, Function<Finding, Instant> endOf) {
    update(source, byKey, endOf, Instant.now());
  }

  void update(
      String source, Map<String, Finding> byKey, Function<Finding, Instant> endOf, Instant now) {
    // Outside the lock, so that a log that blocks holds up only one source.
    for (Finding news : record(source, byKey, endOf, now)) {
      Consumer<Finding> told = listener;
      if (told != null) {
        told.accept(news);
      }
      log.accept(lineOf(news));
    }
  }

  /**
   * Returns every finding that is kept, the ended ones too, in the order in which they were raised.
   */
  public List<Finding> findings() {
    return findings;
  }

  /** Returns how many findings were forgotten or found no room. */
  public long dropped() {
    return dropped.get();
  }

  private synchronized List<Finding> record(
      String source, Map<String, Finding> byKey, Function<Finding, Instant> endOf, Instant now) {
    Held held = bySource.get(source);
    if (byKey.isEmpty() && (held == null || held.active.isEmpty())) {
      return List.of();
    }
    if (held == null) {
      held = new Held();
      bySource.put(source, held);
    }
    held.active.forEach(
        (key, entry) -> {
          if (!byKey.containsKey(key)) {
            Instant since = entry.finding.since();
            Instant until = endOf.apply(entry.finding);
            entry.finding = entry.finding.during(since, until.isAfter(since) ? until : since);
          }
        });
    held.active.keySet().retainAll(byKey.keySet());
    held.refused.retainAll(byKey.keySet());
    List<Finding> news = new ArrayList<>();
    for (Map.Entry<String, Finding> current : byKey.entrySet()) {
      Finding finding = current.getValue();
      Entry entry = held.active.get(current.getKey());
      boolean isNews;
      if (entry != null) {
        isNews = finding.proven() && !entry.finding.proven();
        entry.finding =
            (finding.stacks().isEmpty() ? finding.withStacks(entry.finding.stacks()) : finding)
                .during(entry.finding.since(), null);
      } else if (entries.size() < MAX_FINDINGS || forgetOneEnded()) {
        isNews = finding.proven() || !wasAnnouncedLately(finding, now);
        entry =
            new Entry(finding.during(finding.since().isBefore(now) ? finding.since() : now, null));
        entries.add(entry);
        held.active.put(current.getKey(), entry);
      } else {
        dropped.addAndGet(held.refused.add(current.getKey()) ? 1 : 0);
        continue;
      }
      if (isNews) {
        entry.announced = now;
        news.add(entry.finding);
      }
    }
    fitText();
    findings = entries.stream().map(entry -> entry.finding).toList();
    return news;
  }

  private boolean forgetOneEnded() {
    for (Entry entry : entries) {
      if (!entry.finding.active()) {
        entries.remove(entry);
        dropped.incrementAndGet();
        return true;
      }
    }
    return false;
  }

  private void fitText() {
    long chars = chars();
    while (chars > MAX_CHARS && forgetOneEnded()) {
      chars = chars();
    }
    for (int i = entries.size() - 1; i >= 0 && chars > MAX_CHARS; i--) {
      Entry entry = entries.get(i);
      chars -= charsOf(entry.finding);
      entry.finding = entry.finding.withStacks(List.of());
      chars += charsOf(entry.finding);
    }
  }

  private long chars() {
    return entries.stream().mapToLong(entry -> charsOf(entry.finding)).sum();
  }

  private static long charsOf(Finding finding) {
    long chars = finding.message().length() + charsOf(finding.threads()) + charsOf(finding.sites());
    for (Finding.Stack stack : finding.stacks()) {
      chars += charsOf(stack.threads()) + charsOf(stack.frames());
    }
    return chars;
  }

  private static long charsOf(List<String> texts) {
    return texts.stream().mapToLong(String::length).sum();
  }

  private boolean wasAnnouncedLately(Finding finding, Instant now) {
    return entries.stream()
        .anyMatch(
            entry ->
                entry.announced != null
                    && !entry.finding.active()
                    && entry.announced.plus(QUIET).isAfter(now)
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
}
