package jompt.internal.tools.diagnosis;

import java.util.Collection;
import java.util.Set;
import jompt.ompt.findings.Finding;

/**
 * A finding, and what tells it from another of its kind.
 *
 * @param key the same for as long as it is the same incident, even if its figures change
 * @param finding what the user is told
 * @param threadIds the threads whose waits it explains
 * @param nanos for how long its cause has been seen to last
 */
public record Diagnosis(String key, Finding finding, Set<Long> threadIds, long nanos) {
  /** Returns a diagnosis about {@code subject} that rests on no wait. */
  public static Diagnosis of(
      Kind kind,
      Object subject,
      String message,
      Collection<String> threads,
      Collection<String> sites) {
    return new Draft(kind, subject).say(message).naming(threads).at(sites).finish(false, 0);
  }
}
