package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.doctor.notes.Failure;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Finds failures that nobody read, and periodic tasks that an exception has ended. */
public final class Failures {
  static final int MAX_PENDING = 10_000;
  private static final int MAX_GROUPS = 100;
  private static final int MAX_THREADS = 8;
  private static final int MAX_TEXT = 200;

  private final ToLongFunction<Site> tasksEndedAt;
  private final Map<Failure, Description> pending = new LinkedHashMap<>();
  private final Map<Group, Tally> tallies = new LinkedHashMap<>();
  private long dropped;

  /** What is kept of an exception. */
  private record Description(String type, String text, @Nullable String origin) {}

  private record Group(Kind kind, Site site, String exceptionType) {}

  private static final class Tally {
    final Description example;
    final Set<String> threads = new LinkedHashSet<>();
    long count;
    long outOf = -1;

    Tally(Description example) {
      this.example = example;
    }
  }

  /** Takes a count of the tasks of a site that have ended, well or not. */
  public Failures(ToLongFunction<Site> tasksEndedAt) {
    this.tasksEndedAt = tasksEndedAt;
  }

  /** Starts to follow a failure. */
  public void add(Failure failure) {
    Throwable thrown = failure.takeThrown();
    if (thrown == null || (failure.isRead() && !failure.isPeriodic)) {
      return;
    }
    if (!failure.isPeriodic && pending.size() >= MAX_PENDING) {
      dropped++;
      return;
    }
    if (failure.isPeriodic) {
      count(Kind.PERIODIC_TASK_DIED, failure, describe(thrown));
    } else {
      pending.put(failure, describe(thrown));
    }
  }

  /** Counts the unread failures whose future is gone or, at exit, all of them. */
  public void settle(boolean isExiting) {
    pending
        .entrySet()
        .removeIf(
            entry -> {
              Failure failure = entry.getKey();
              // Gone first, then unread: the other order could miss a read in between.
              boolean isBeyondReading = isExiting || failure.refersTo(null);
              if (isBeyondReading && !failure.isRead()) {
                count(Kind.UNOBSERVED_FAILURE, failure, entry.getValue());
              }
              return isBeyondReading || failure.isRead();
            });
  }

  private void count(Kind kind, Failure failure, Description description) {
    Group group = new Group(kind, failure.site, description.type());
    if (tallies.size() >= MAX_GROUPS && !tallies.containsKey(group)) {
      dropped++;
      return;
    }
    Tally tally = tallies.computeIfAbsent(group, unused -> new Tally(description));
    tally.count++;
    tally.outOf = -1;
    if (tally.threads.size() < MAX_THREADS) {
      tally.threads.add(failure.thread);
    }
  }

  /** Returns one finding for each site and class of exception. */
  public List<Diagnosis> diagnoses() {
    List<Diagnosis> diagnoses = new ArrayList<>();
    tallies.forEach(
        (group, tally) -> {
          List<String> sites = new ArrayList<>(List.of(group.site.toString()));
          String origin = tally.example.origin();
          if (origin != null) {
            sites.add(origin);
          }
          String example = tally.example.text() + (origin == null ? "" : ", thrown at " + origin);
          String message =
              group.kind == Kind.PERIODIC_TASK_DIED
                  ? "%s scheduled at %s threw and will never run again: %s."
                      .formatted(Figures.count(tally.count, "periodic task"), group.site, example)
                  : unobserved(group, tally) + example + ".";
          diagnoses.add(Diagnosis.of(group.kind, group, false, message, tally.threads, sites));
        });
    return diagnoses;
  }

  private String unobserved(Group group, Tally tally) {
    if (tally.outOf < 0) {
      tally.outOf = tasksEndedAt.applyAsLong(group.site);
    }
    return "%s submitted at %s threw, and nobody read %s"
        .formatted(
            tally.outOf > tally.count
                ? tally.count + " of the " + tally.outOf + " tasks"
                : Figures.count(tally.count, "task"),
            group.site,
            Words.verb(tally.count, "its future: ", "their futures. The first: "));
  }

  /** Returns how many failures could not be followed. */
  public long dropped() {
    return dropped;
  }

  private static Description describe(Throwable thrown) {
    String type = thrown.getClass().getName();
    try {
      String message = thrown.getMessage();
      String text = message == null ? type : type + ": " + message;
      return new Description(
          type,
          text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text,
          originOf(thrown));
    } catch (RuntimeException | StackOverflowError | LinkageError ownMethodFailed) {
      return new Description(type, type, null);
    }
  }

  private static @Nullable String originOf(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      String module = Objects.requireNonNullElse(frame.getModuleName(), "");
      if (!module.startsWith("java.") && !module.startsWith("jdk.")) {
        return new Site(
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber())
            .toString();
      }
    }
    return null;
  }
}
