package jompt.internal.tools.history;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jompt.internal.tools.text.Printable;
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

  /**
   * Returns this range of a history.
   *
   * @throws IllegalArgumentException with a message for the user, which says what is available
   */
  public Excerpt of(History history) {
    Instant origin = history.origin();
    if (equals(WHOLE)) {
      return history.whole();
    }
    if (!history.hasRanges()) {
      throw new IllegalArgumentException(
          "no range is available, only the totals: the agent runs with history=off");
    }
    Excerpt kept = history.kept();
    Instant earliest = origin.plusNanos(kept.from());
    Instant now = origin.plusNanos(kept.to());
    String available =
        "; the history reaches from %s to %s"
            .formatted(earliest.truncatedTo(ChronoUnit.MILLIS), now.truncatedTo(ChronoUnit.MILLIS));
    Instant start = from == null ? earliest : parse("from", from, now, available);
    Instant end = to == null ? now : parse("to", to, now, available);
    if (from != null && start.isAfter(now)) {
      throw new IllegalArgumentException("the range lies in the future" + available);
    }
    if (from != null && !start.isBefore(end)) {
      throw new IllegalArgumentException(
          "the range is reversed or empty: from must come before to" + available);
    }
    // A start before the agent's own misses nothing that was ever known.
    boolean startIsGone =
        kept.from() > 0 && start.isBefore(earliest.minusNanos(kept.nanos() / 50).minusSeconds(1));
    if (startIsGone || !end.isAfter(earliest)) {
      throw new IllegalArgumentException(
          (kept.from() > 0
                  ? "the range is no longer kept"
                  : "the range lies before jompt began to watch")
              + available);
    }
    return history.between(
        start.isBefore(earliest) ? kept.from() : Duration.between(origin, start).toNanos(),
        end.isAfter(now) ? kept.to() : Duration.between(origin, end).toNanos());
  }

  private static Instant parse(String name, String text, Instant now, String available) {
    try {
      Matcher ago = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)(ms|s|m|h|d)").matcher(text);
      if (!ago.matches()) {
        // In a query, the plus of an offset arrives as a space.
        return OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
      }
      long unit =
          switch (ago.group(2)) {
            case "ms" -> 1;
            case "s" -> 1_000;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            default -> 86_400_000;
          };
      return now.minusMillis(Math.round(Double.parseDouble(ago.group(1)) * unit));
    } catch (DateTimeException malformed) {
      throw new IllegalArgumentException(
          "%s=%s is neither an instant, such as 2030-01-31T10:15:30Z, nor a duration before now, such as 90s or 5m%s"
              .formatted(name, Printable.of(Printable.cut(text, 60)), available));
    }
  }
}
