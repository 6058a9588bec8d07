package jompt.internal.tools.diagnosis.silent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.doctor.notes.Failure;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Frames;
import jompt.ompt.MemoryUse;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Finds failures that nobody read, and periodic tasks that an exception has ended. */
public final class Failures {
  /**
   * A finding about something that happens, rather than lasts, ends this long after the last time.
   */
  static final long RECENT_NANOS = 90_000_000_000L;

  private static final int MAX_PENDING = 10_000;
  private static final int BYTES_PER_FAILURE = 1_000;
  private static final int MAX_GROUPS = 100;
  private static final int MAX_THREADS = 8;

  private final ToLongFunction<Site> tasksEndedAt;
  private final List<Failure> pending = new ArrayList<>();
  private final Map<Group, Tally> tallies = new LinkedHashMap<>();
  private long dropped;
  private boolean mayBeLow;

  private record Group(Kind kind, Site site, String exceptionType) {}

  private static final class Tally {
    final ExceptionCopy example;
    final Set<String> threads = new LinkedHashSet<>();
    long count;
    long latest;
    @Nullable Diagnosis diagnosis;

    Tally(ExceptionCopy example) {
      this.example = example;
    }
  }

  /** Takes a count of the tasks of a site that have ended, well or not. */
  public Failures(ToLongFunction<Site> tasksEndedAt) {
    this.tasksEndedAt = tasksEndedAt;
  }

  static long maxPending() {
    return Math.min(MAX_PENDING, MemoryUse.FINDINGS.bytes() / BYTES_PER_FAILURE);
  }

  /** Starts to follow a failure. */
  public void add(Failure failure, long now) {
    if (failure.isPeriodic) {
      count(Kind.PERIODIC_TASK_DIED, failure, now);
    } else if (!failure.isRead() && pending.size() < maxPending()) {
      pending.add(failure);
    } else if (!failure.isRead()) {
      dropped++;
      noteLoss();
    }
  }

  /** Notes that some failure has gone uncounted, so that each count may be too low. */
  public void noteLoss() {
    if (!mayBeLow) {
      mayBeLow = true;
      tallies.values().forEach(tally -> tally.diagnosis = null);
    }
  }

  /** Counts the unread failures whose future is gone or, at exit, all of them. */
  public void settle(boolean isExiting, long now) {
    pending.removeIf(
        failure -> {
          // Gone first, then unread: the other order could miss a read in between.
          boolean isBeyondReading = isExiting || failure.refersTo(null);
          if (isBeyondReading && !failure.isRead()) {
            count(Kind.UNOBSERVED_FAILURE, failure, now);
          }
          return isBeyondReading || failure.isRead();
        });
  }

  private void count(Kind kind, Failure failure, long now) {
    Group group = new Group(kind, failure.site, failure.thrown.type());
    if (tallies.size() >= MAX_GROUPS && !tallies.containsKey(group)) {
      dropped++;
      return;
    }
    Tally tally = tallies.computeIfAbsent(group, unused -> new Tally(failure.thrown));
    tally.count++;
    tally.latest = now;
    tally.diagnosis = null;
    if (tally.threads.size() < MAX_THREADS) {
      tally.threads.add(failure.thread);
    }
  }

  /** Returns one finding for each site and class of exception. A dead periodic task stays dead. */
  public List<Diagnosis> diagnoses(long now) {
    List<Diagnosis> diagnoses = new ArrayList<>();
    tallies.forEach(
        (group, tally) -> {
          if (group.kind == Kind.PERIODIC_TASK_DIED || now - tally.latest < RECENT_NANOS) {
            if (tally.diagnosis == null) {
              tally.diagnosis = diagnose(group, tally);
            }
            diagnoses.add(tally.diagnosis);
          }
        });
    return diagnoses;
  }

  private Diagnosis diagnose(Group group, Tally tally) {
    List<String> sites = new ArrayList<>(List.of(group.site.toString()));
    Optional<Site> origin = Frames.application(tally.example.frames());
    origin.ifPresent(site -> sites.add(site.toString()));
    String example =
        Words.exception(tally.example) + origin.map(site -> ", thrown at " + site).orElse("");
    String message =
        group.kind == Kind.PERIODIC_TASK_DIED
            ? "%s scheduled at %s threw and will never run again: %s."
                .formatted(Figures.count(tally.count, "periodic task"), group.site, example)
            : unobserved(group, tally) + example + ".";
    return Diagnosis.of(group.kind, group, message, tally.threads, sites);
  }

  private String unobserved(Group group, Tally tally) {
    long outOf = tasksEndedAt.applyAsLong(group.site);
    return "%s%s submitted at %s threw, and nobody read %s"
        .formatted(
            mayBeLow && outOf != tally.count ? "At least " : "",
            outOf > tally.count
                ? Figures.count(tally.count) + " of the " + Figures.count(outOf, "task")
                : Figures.count(tally.count, "task"),
            group.site,
            Words.verb(tally.count, "its future: ", "their futures. The first: "));
  }

  /** Returns how many failures could not be followed. */
  public long dropped() {
    return dropped;
  }
}
