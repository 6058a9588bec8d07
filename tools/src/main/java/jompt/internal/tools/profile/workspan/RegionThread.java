package jompt.internal.tools.profile.workspan;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's part of one run of a region. Only that thread writes it. */
final class RegionThread {
  static final int IDLE = -1;

  final RegionRun region;
  final long threadId;
  final WorkClock clock;
  final LockTimes locks = new LockTimes();
  final IdealSchedule schedule = new IdealSchedule();

  /** The member that joined before this one. */
  @Nullable RegionThread earlier;

  /** The site of the task that occupies the thread now, working or blocked, or {@link #IDLE}. */
  int busySite = IDLE;

  long blockedWatch;

  /** The elapsed time in which its tasks did not wait. */
  long elapsedWatch;

  /** How many chunks of a stream it has begun. */
  int chunks;

  /** The latest census that this thread knows of. It spares most events a read of shared memory. */
  long knownCensus;

  private int busySiteAtKnownCensus = IDLE;

  /** The longest chain among the tasks that the thread has finished. */
  Chain longest = Chain.EMPTY;

  /** The innermost task that the thread has begun and not finished. */
  @Nullable TaskRun unfinished;

  private @Nullable SiteTally[] tallies = new SiteTally[2];

  RegionThread(RegionRun region, long threadId, WorkClock clock, long knownCensus) {
    this.clock = clock;
    this.region = region;
    this.threadId = threadId;
    this.knownCensus = knownCensus;
  }

  /** Keeps what the thread is doing for a census that may still be under way. */
  void learnOfCensus(long census) {
    if (census != knownCensus) {
      busySiteAtKnownCensus = busySite;
      VarHandle.releaseFence();
      knownCensus = census;
      VarHandle.releaseFence();
    }
  }

  /** Returns what {@link #busySite} was as a census began, to the thread that takes it. */
  int busySiteAt(long census) {
    int site = busySite;
    VarHandle.acquireFence();
    boolean mayHaveMovedOn = knownCensus - census >= 0;
    VarHandle.acquireFence();
    return mayHaveMovedOn ? busySiteAtKnownCensus : site;
  }

  SiteTally tally(int site) {
    if (site >= tallies.length) {
      tallies = Arrays.copyOf(tallies, site + 2);
    }
    SiteTally tally = tallies[site];
    if (tally == null) {
      tally = new SiteTally();
      tallies[site] = tally;
    }
    return tally;
  }

  /** Returns the tallies by site, with gaps. */
  @Nullable SiteTally[] tallies() {
    return tallies;
  }
}
