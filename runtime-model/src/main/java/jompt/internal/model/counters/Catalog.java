package jompt.internal.model.counters;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.tables.Buckets;
import org.jspecify.annotations.Nullable;

/**
 * Every series, by name. Names beyond their kind's cap share one series, {@code other}. So that
 * this seldom befalls something that lives, the dead give their names up when room gets short.
 */
@SuppressWarnings("EnumOrdinal") // An array of counters stands in for an EnumMap, which would lock.
public final class Catalog {
  private static final long LEAST_NANOS_DEAD = 1_000_000_000;
  private static final long NANOS_DEAD_WHEN_ENDED = 600_000_000_000L;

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
  @DontInline
  public Series get(Series.Kind kind, @Nullable Series parent, String name, Object detail) {
    int hash = hashOf(parent, name, detail);
    Series fresh = null;
    while (true) {
      Object[] bucket = series.at(hash);
      for (Object entry : bucket) {
        Series known = (Series) entry;
        if (known.kind == kind
            && known.parent == parent
            && known.name.equals(name)
            && known.detail.equals(detail)) {
          if (!known.wanted) {
            known.wanted = true;
          }
          return known;
        }
      }
      boolean isShared = detail instanceof Series.Shared;
      if (fresh == null) {
        if (!isShared && countByKind.get(kind.ordinal()) >= kind.cap) {
          drops.add(Drops.Kind.SERIES);
          return shared(kind, parent, name, Series.Shared.OTHER);
        }
        fresh = new Series(kind, parent, name, detail, nextIndex.getAndIncrement());
      }
      if (series.add(hash, bucket, fresh)) {
        countByKind.addAndGet(kind.ordinal(), isShared ? 0 : 1);
        return fresh;
      }
    }
  }

  private Series shared(Series.Kind kind, @Nullable Series parent, String name, Series.Shared how) {
    boolean nameIsKind = kind == Series.Kind.BARRIER || kind == Series.Kind.RESOURCE;
    return get(kind, parent, nameIsKind ? name : "", how);
  }

  /** Returns whether a kind is near its cap, of which names may expire at once. */
  public boolean isShortOfRoom() {
    for (Series.Kind kind : Series.Kind.values()) {
      if (kind != Series.Kind.GROUP && kind != Series.Kind.REGION && excessOf(kind) > 0) {
        return true;
      }
    }
    return false;
  }

  private long excessOf(Series.Kind kind) {
    return countByKind.get(kind.ordinal()) - kind.cap * 3L / 4;
  }

  /**
   * Takes the names of the longest dead where room is short, and returns those that have been dead
   * for ten minutes and keep theirs. It needs the reader's lock.
   *
   * @param alive the series that a live thread, pool or object counts in
   */
  public List<Series> expire(Set<@Nullable Series> alive, long now) {
    List<Series> all = series.entries();
    List<Series> dead = new ArrayList<>();
    for (Series each : all) {
      // A region has no object, and its site stays for as long as the code does.
      if (each.wanted || alive.contains(each) || each.kind == Series.Kind.REGION) {
        each.wanted = false;
        each.lastAlive = now;
      } else if (each.parent == null
          && !(each.detail instanceof Series.Shared)
          && now - each.lastAlive >= LEAST_NANOS_DEAD) {
        dead.add(each);
      }
    }
    dead.sort(Comparator.comparingLong(each -> each.lastAlive));
    for (Series each : dead) {
      // Threads that are named after requests would make counters come and go all the time.
      if (each.kind == Series.Kind.GROUP && now - each.lastAlive < NANOS_DEAD_WHEN_ENDED) {
        continue;
      }
      if (excessOf(each.kind) > 0
          || all.stream().anyMatch(child -> child.parent == each && excessOf(child.kind) > 0)) {
        Series heir = shared(each.kind, null, each.name, Series.Shared.EXPIRED);
        heir.otherSubmissions.addAndGet(each.otherSubmissions.getAndSet(0));
        remove(each, heir);
        for (Series child : all) {
          if (child.parent == each) {
            remove(child, shared(child.kind, heir, "", Series.Shared.EXPIRED));
          }
        }
      }
    }
    dead.removeIf(each -> each.heir != null || now - each.lastAlive < NANOS_DEAD_WHEN_ENDED);
    return dead;
  }

  private void remove(Series expired, Series heir) {
    expired.heir = heir;
    if (series.remove(hashOf(expired.parent, expired.name, expired.detail), expired)
        && !(expired.detail instanceof Series.Shared)) {
      countByKind.decrementAndGet(expired.kind.ordinal());
    }
  }

  public boolean hasAny(Series.Kind kind) {
    return countByKind.get(kind.ordinal()) > 0;
  }

  /** Returns the series of one kind. */
  public List<Series> all(Series.Kind kind) {
    List<Series> all = series.entries();
    all.removeIf(each -> each.kind != kind);
    return all;
  }

  private static int hashOf(@Nullable Series parent, String name, Object detail) {
    return (name.hashCode() * 31 + detail.hashCode()) * 31 + (parent == null ? 0 : parent.index);
  }
}
