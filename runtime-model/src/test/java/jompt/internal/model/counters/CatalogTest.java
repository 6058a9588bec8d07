package jompt.internal.model.counters;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jompt.ompt.statistics.Histogram;
import org.junit.jupiter.api.Test;

class CatalogTest {
  private final Drops drops = new Drops();
  private final Catalog catalog = new Catalog(drops);

  @Test
  void namesBeyondTheCapShareOneSeriesAndAreCounted() {
    Series first = catalog.get(Series.Kind.LOCK, "lock 0");
    Set<Series> all =
        IntStream.range(0, 1000)
            .mapToObj(i -> catalog.get(Series.Kind.LOCK, "lock " + i))
            .collect(Collectors.toSet());

    assertThat(all)
        .hasSize(Series.Kind.LOCK.cap + 1)
        .contains(first, catalog.get(Series.Kind.LOCK, Catalog.OTHER));
    assertThat(drops.read()).containsEntry("series", 1000L - Series.Kind.LOCK.cap);
  }

  @Test
  void aHistogramHasRoomForItsSumAndEveryBucket() {
    assertThat(Layout.HISTOGRAM_SIZE).isEqualTo(1 + Histogram.EMPTY.bucketCounts().size());
    assertThat(Layout.bucketOf(Long.MAX_VALUE)).isEqualTo(Layout.HISTOGRAM_SIZE - 1);
    assertThat(Layout.bucketOf(1_000)).as("a bound is inclusive").isEqualTo(1);
  }
}
