package jompt.internal.tools.history;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of time as the user wrote it. Each end is an ISO-8601 instant or a duration before now,
 * and is checked when a report is made, since the complaint says what is available.
 *
 * @param from null for the earliest that is kept
 * @param to null for now
 */
public record Range(@Nullable String from, @Nullable String to) {
  /** The totals since the agent started. */
  public static final Range WHOLE = new Range(null, null);
}
