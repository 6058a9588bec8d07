package jompt.internal.model.counters;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.tables.Buckets;
import org.jspecify.annotations.Nullable;

/** Every series, by name. Names beyond their kind's cap share one series, {@code other}. */
public final class Catalog {
  public static final String OTHER = "other";

  /** Bounded by the caps, and by one {@code other} for each parent. */
  private final Buckets<Series> series = new Buckets<>(2048, Integer.MAX_VALUE);

  private final AtomicLongArray countByKind = new AtomicLongArray(Series.Kind.values().length);
  private final AtomicInteger nextIndex = new AtomicInteger();
  private final Drops drops;

  public Catalog(Drops drops) {
    this.drops = drops;
  }

  public Series get(Series.Kind kind, String name) {
    return get(kind, null, name, "");
  }

  /** The name and the detail together tell a series from its parent's others. */
  @SuppressWarnings(
      "EnumOrdinal") // An array of counters stands in for an EnumMap, which would lock.
  @DontInline
  public Series get(Series.Kind kind, @Nullable Series parent, String name, Object detail) {
    int hash =
        (name.hashCode() * 31 + detail.hashCode()) * 31 + (parent == null ? 0 : parent.index);
    Series fresh = null;
    while (true) {
      Object[] bucket = series.at(hash);
      for (Object entry : bucket) {
        Series known = (Series) entry;
        if (known.kind == kind
            && known.parent == parent
            && known.name.equals(name)
            && known.detail.equals(detail)) {
          return known;
        }
      }
      if (fresh == null) {
        if (!name.equals(OTHER) && countByKind.get(kind.ordinal()) >= kind.cap) {
          drops.add(Drops.Kind.SERIES);
          return get(kind, parent, OTHER, kind == Series.Kind.BARRIER ? detail : "");
        }
        countByKind.incrementAndGet(kind.ordinal());
        fresh = new Series(kind, parent, name, detail, nextIndex.getAndIncrement());
      }
      if (series.add(hash, bucket, fresh)) {
        return fresh;
      }
    }
  }
}
