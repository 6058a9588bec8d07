package jompt.internal.tools.diagnosis;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import jompt.ompt.findings.Finding;

/**
 * A finding, and what tells it from another of its kind.
 *
 * @param key the same for as long as it is the same incident, even if its figures change
 * @param finding what the user is told
 * @param threadIds the threads whose waits it rests on
 * @param poolIds the pools whose lack of progress it rests on
 */
public record Diagnosis(String key, Finding finding, Set<Long> threadIds, Set<Long> poolIds) {
  private static final int MAX_LISTED = 32;

  /** Returns a diagnosis about {@code subject} that rests on no wait. */
  public static Diagnosis of(
      Kind kind,
      Object subject,
      boolean proven,
      String message,
      Collection<String> threads,
      Collection<String> sites) {
    Finding finding =
        new Finding(
            kind.label(), proven, true, message, kind.advice(), listed(threads), listed(sites));
    return new Diagnosis(kind.label() + " " + subject, finding, Set.of(), Set.of());
  }

  private static List<String> listed(Collection<String> names) {
    return names.stream().distinct().limit(MAX_LISTED).toList();
  }

  /** Returns this diagnosis as one that rests on these threads and pools. */
  public Diagnosis restingOn(Collection<Long> threads, Collection<Long> pools) {
    return new Diagnosis(key, finding, Set.copyOf(threads), Set.copyOf(pools));
  }
}
