package jompt.internal.rules.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.waits.Pinning;
import org.jspecify.annotations.Nullable;

/**
 * The pinned waits of the agent's current run, by site. Each has cost its thread a millisecond or
 * more, so copying a short list is nothing beside it.
 */
public final class PinCounts {
  /** Further sites are added up as the unknown one. */
  private static final int MAX_SITES = 64;

  /** A run is known by its agent's hash, so that nothing here keeps a detached agent alive. */
  private record Counts(int run, List<Pinning> bySite) {}

  private static final AtomicReference<Counts> COUNTS =
      new AtomicReference<>(new Counts(0, new ArrayList<>()));

  static {
    // Links what a hook must not be the first to use.
    add(null, Site.UNKNOWN, 0);
  }

  private PinCounts() {}

  static void add(@Nullable Ompt agent, Site site, long nanos) {
    int run = System.identityHashCode(agent);
    Counts before;
    List<Pinning> after;
    do {
      before = current();
      after = new ArrayList<>();
      if (before.run == run) {
        after.addAll(before.bySite);
      }
      boolean hasRoom = after.size() < MAX_SITES || indexOf(site, after) >= 0;
      addTo(after, hasRoom ? site : Site.UNKNOWN, nanos);
    } while (!COUNTS.compareAndSet(before, new Counts(run, after)));
  }

  private static void addTo(List<Pinning> pinnings, Site site, long nanos) {
    int index = indexOf(site, pinnings);
    Pinning old = index < 0 ? new Pinning(site, 0, 0, 0) : pinnings.remove(index);
    long longest = Math.max(nanos, old.longestNanos());
    pinnings.add(new Pinning(site, old.count() + 1, old.nanos() + nanos, longest));
  }

  private static int indexOf(Site site, List<Pinning> pinnings) {
    for (int i = 0; i < pinnings.size(); i++) {
      if (pinnings.get(i).site().equals(site)) {
        return i;
      }
    }
    return -1;
  }

  @SuppressWarnings("NullAway")
  private static Counts current() {
    return COUNTS.get();
  }

  /** Returns those of one run. */
  public static List<Pinning> of(Ompt agent) {
    Counts counts = current();
    return counts.run == System.identityHashCode(agent) ? List.copyOf(counts.bySite) : List.of();
  }
}
