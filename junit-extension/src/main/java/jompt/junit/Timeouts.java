package jompt.junit;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.AssertionFailedError;

/**
 * Works out when JUnit will interrupt a method, by the rules in its guide. JUnit's own callback for
 * that moment is missing before 5.12, and is not called for a test on a separate thread.
 */
final class Timeouts {
  private static final String PREFIX = "junit.jupiter.execution.timeout.";
  private static final Pattern DURATION =
      Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,9})?) ?(ns|μs|us|ms|s|m|h|d)?");

  private Timeouts() {}

  static Optional<Duration> ofTest(ExtensionContext context, String kind) {
    Optional<Duration> found = Optional.empty();
    for (Optional<ExtensionContext> level = Optional.of(context);
        level.isPresent() && found.isEmpty();
        level = level.get().getParent()) {
      found = level.get().getElement().flatMap(Timeouts::declaredOn);
    }
    return unlessDisabled(context, found.or(() -> configured(context, kind, "testable")));
  }

  static Optional<Duration> ofLifecycle(ExtensionContext context, Method method, String kind) {
    return unlessDisabled(
        context, declaredOn(method).or(() -> configured(context, kind, "lifecycle")));
  }

  /** Reads a number and its unit. Without a unit it is in seconds, as in JUnit. */
  static Optional<Duration> parse(String text) {
    Matcher parts = DURATION.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    TimeUnit unit =
        switch (Objects.requireNonNullElse(parts.group(2), "s").toLowerCase(Locale.ROOT)) {
          case "ns" -> TimeUnit.NANOSECONDS;
          case "μs", "us" -> TimeUnit.MICROSECONDS;
          case "ms" -> TimeUnit.MILLISECONDS;
          case "m" -> TimeUnit.MINUTES;
          case "h" -> TimeUnit.HOURS;
          case "d" -> TimeUnit.DAYS;
          default -> TimeUnit.SECONDS;
        };
    long nanos = (long) (Double.parseDouble(parts.group(1)) * unit.toNanos(1));
    return nanos > 0 ? Optional.of(Duration.ofNanos(nanos)) : Optional.empty();
  }

  /**
   * Returns whether a thread is inside {@code assertTimeoutPreemptively}, whose limit is not known.
   */
  static boolean isInAssertion(List<StackTraceElement> stack) {
    return stack.stream()
        .anyMatch(
            frame ->
                frame.getClassName().startsWith("org.junit.")
                    && frame.getMethodName().equals("assertTimeoutPreemptively"));
  }

  /** Returns whether JUnit raised this because time ran out. */
  static boolean isTimeOut(Throwable failure) {
    return (failure.getClass() == TimeoutException.class
            || failure.getClass() == AssertionFailedError.class)
        && String.valueOf(failure.getMessage()).contains("timed out after")
        && Stream.of(failure.getStackTrace())
            .limit(1)
            .allMatch(frame -> frame.getClassName().startsWith("org.junit."));
  }

  /** Returns a copy of a time-out with a longer message. */
  static Throwable withMore(Throwable timeOut, String more) {
    String message = timeOut.getMessage() + "\n\n" + more;
    Throwable copy =
        timeOut instanceof TimeoutException
            ? new TimeoutException(message).initCause(timeOut.getCause())
            : new AssertionFailedError(message, timeOut.getCause());
    copy.setStackTrace(timeOut.getStackTrace());
    Stream.of(timeOut.getSuppressed()).forEach(copy::addSuppressed);
    return copy;
  }

  private static Optional<Duration> declaredOn(AnnotatedElement element) {
    return AnnotationSupport.findAnnotation(element, Timeout.class)
        .map(timeout -> Duration.ofNanos(timeout.unit().toNanos(timeout.value())));
  }

  private static Optional<Duration> configured(
      ExtensionContext context, String kind, String family) {
    return Stream.of(kind + ".method.default", family + ".method.default", "default")
        .flatMap(
            key ->
                context.getConfigurationParameter(PREFIX + key).flatMap(Timeouts::parse).stream())
        .findFirst();
  }

  private static Optional<Duration> unlessDisabled(
      ExtensionContext context, Optional<Duration> timeout) {
    return context
            .getConfigurationParameter(PREFIX + "mode")
            .filter("disabled"::equalsIgnoreCase)
            .isPresent()
        ? Optional.empty()
        : timeout;
  }
}
