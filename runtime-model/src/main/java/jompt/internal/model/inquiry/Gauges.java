package jompt.internal.model.inquiry;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import jompt.internal.model.counters.Series;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.resources.ResourceRecord;
import jompt.ompt.ThreadState;

/** What is so at the moment of one reading, by series. */
final class Gauges {
  private final Map<Series, Values> bySeries = new HashMap<>();

  /** The gauges of one series. A limit that any of its members lacks is {@code UNKNOWN}. */
  static final class Values {
    final Map<ThreadState, Integer> threads = new EnumMap<>(ThreadState.class);
    int workers;
    long readSize;
    int waiting;
    long queued;
    boolean hasUnreadQueue;
    boolean hasMembers;
    long capacity;
    long queueCapacity;
    long inUse;

    OptionalLong known(long sum) {
      return hasMembers && sum >= 0 ? OptionalLong.of(sum) : OptionalLong.empty();
    }
  }

  Set<Series> series() {
    return bySeries.keySet();
  }

  Values of(Series series) {
    return bySeries.computeIfAbsent(series.current(), unused -> new Values());
  }

  void addThreads(Series group, ThreadState state, boolean areWorkers, int count) {
    Values own = of(group);
    own.threads.merge(state, count, Integer::sum);
    own.workers += areWorkers ? count : 0;
  }

  void addPool(Series group, PoolReader reader, Object pool) {
    Values own = of(group);
    long queued = reader.queued(pool);
    own.hasMembers = true;
    own.hasUnreadQueue |= queued < 0;
    own.queued += Math.max(0, queued);
    own.readSize += Math.max(0, reader.size(pool));
    own.capacity = plus(own.capacity, reader.maxSize(pool));
    own.queueCapacity = plus(own.queueCapacity, reader.queueCapacity(pool));
  }

  void addResource(Series series, ResourceRecord resource) {
    Values own = of(series);
    own.hasMembers = true;
    own.capacity = plus(own.capacity, resource.capacity());
    own.inUse = plus(own.inUse, resource.inUse());
  }

  private static long plus(long sum, long more) {
    return sum < 0 || more < 0 ? PoolReader.UNKNOWN : sum + more;
  }
}
