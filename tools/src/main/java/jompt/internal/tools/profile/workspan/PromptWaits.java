package jompt.internal.tools.profile.workspan;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * The lines that wait for a task as soon as they have made it. The table has a fixed size and takes
 * no lock.
 */
final class PromptWaits {
  /** Finding the line may take a stack walk, which only a longer task can afford. */
  static final long MIN_TASK_NANOS = 100_000;

  private static final int CAPACITY = 64;

  private record Line(Site site, @Nullable Site region, AtomicLong tasks, AtomicLong nanos) {}

  private final AtomicReferenceArray<@Nullable Line> lines = new AtomicReferenceArray<>(CAPACITY);

  /** Counts a task, and returns false if there is no room for its line. */
  boolean add(Site site, @Nullable RegionRun region, long nanos) {
    for (int index = 0; index < CAPACITY; index++) {
      if (lines.get(index) == null) {
        lines.compareAndSet(
            index,
            null,
            new Line(
                site,
                region == null ? null : region.totals.site,
                new AtomicLong(),
                new AtomicLong()));
      }
      Line line = Objects.requireNonNull(lines.get(index));
      if (line.site.equals(site)) {
        line.tasks.incrementAndGet();
        line.nanos.addAndGet(nanos);
        return true;
      }
    }
    return false;
  }

  List<Timings.PromptWait> read() {
    return IntStream.range(0, CAPACITY)
        .mapToObj(lines::get)
        .filter(Objects::nonNull)
        .map(
            line ->
                new Timings.PromptWait(
                    line.site.toString(),
                    Objects.toString(line.region, ""),
                    line.tasks.get(),
                    line.nanos.get()))
        .toList();
  }
}
