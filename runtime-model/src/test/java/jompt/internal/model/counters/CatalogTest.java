package jompt.internal.model.counters;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
        .contains(first, catalog.get(Series.Kind.LOCK, null, "", Series.Shared.OTHER));
    assertThat(drops.read()).containsEntry("series", 1000L - Series.Kind.LOCK.cap);
  }

  @Test
  void aHistogramHasRoomForItsSumAndEveryBucket() {
    assertThat(Layout.HISTOGRAM_SIZE).isEqualTo(1 + Histogram.EMPTY.bucketCounts().size());
    assertThat(Layout.bucketOf(Long.MAX_VALUE)).isEqualTo(Layout.HISTOGRAM_SIZE - 1);
    assertThat(Layout.bucketOf(1_000)).as("a bound is inclusive").isEqualTo(1);
  }

  @Test
  void theDeadMakeRoomForTheLivingAndKeepTheirCounts() {
    Totals totals = new Totals();
    Ledger ledger = totals.openLedger();
    List<Series> pools =
        IntStream.range(0, 200).mapToObj(i -> catalog.get(Series.Kind.POOL, "pool " + i)).toList();
    pools.forEach(pool -> ledger.cell(pool).counts[Layout.SUBMITTED]++);
    Set<Series> alive = Set.of(pools.get(0));

    catalog.expire(alive, 0);
    catalog.expire(alive, 2_000_000_000L);
    Series newcomer = catalog.get(Series.Kind.POOL, "newcomer");
    IntStream.range(0, 100).forEach(i -> ledger.cell(catalog.get(Series.Kind.LOCK, "lock " + i)));

    assertThat(newcomer.label).isEqualTo("newcomer");
    assertThat(pools.get(0).current()).isSameAs(pools.get(0));
    assertThat(pools).filteredOn(pool -> pool.current().label.equals("expired")).hasSize(50);
    assertThat(
            totals.read().entrySet().stream()
                .filter(each -> each.getKey().kind == Series.Kind.POOL)
                .mapToLong(each -> each.getValue()[Layout.SUBMITTED])
                .sum())
        .isEqualTo(200);
  }
}
