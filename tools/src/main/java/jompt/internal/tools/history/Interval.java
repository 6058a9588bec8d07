package jompt.internal.tools.history;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one stretch of time, packed. Most are 0, so each row has a mask of those that are
 * not, and then those, all as integers of variable length.
 *
 * @param from its start, as the agent's uptime in nanoseconds
 * @param to its end
 */
// Nothing changes the arrays or compares intervals. Equal rows are one object, which is quicker to
// hash.
@SuppressWarnings({"ArrayRecordComponent", "IdentityHashMapUsage"})
record Interval(long from, long to, Row[] rows, byte[] packed) {
  static Interval of(long from, long to, Map<Row, long[]> figures) {
    List<Row> rows = new ArrayList<>();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    figures.forEach(
        (row, values) -> {
          long mask = 0;
          for (int i = 0; i < values.length; i++) {
            mask |= values[i] > 0 ? 1L << i : 0;
          }
          if (mask != 0) {
            rows.add(row);
            write(out, mask);
            for (long value : values) {
              if (value > 0) {
                write(out, value);
              }
            }
          }
        });
    return new Interval(from, to, rows.toArray(new Row[0]), out.toByteArray());
  }

  /** Adds figures to those that a row has so far. */
  static void add(Map<Row, long[]> sums, Row row, long[] values) {
    long[] own = sums.computeIfAbsent(row, unused -> new long[row.width()]);
    for (int i = 0; i < values.length; i++) {
      own[i] = row.isPeak() ? Math.max(own[i], values[i]) : own[i] + values[i];
    }
  }

  /** Returns the sum of some intervals. */
  static Map<Row, long[]> sum(List<Interval> intervals) {
    Map<Row, long[]> sums = new IdentityHashMap<>();
    for (Interval interval : intervals) {
      interval.addTo(sums);
    }
    return sums;
  }

  long nanos() {
    return to - from;
  }

  int bytes() {
    return 80 + 4 * rows.length + packed.length;
  }

  Interval plus(Interval next) {
    return of(from, next.to, sum(List.of(this, next)));
  }

  /** Returns this interval with each row replaced by another, or by null to leave it out. */
  Interval map(Function<Row, @Nullable Row> replacement) {
    Map<Row, long[]> mapped = new IdentityHashMap<>();
    sum(List.of(this))
        .forEach(
            (row, values) -> {
              Row other = replacement.apply(row);
              if (other != null) {
                add(mapped, other, values);
              }
            });
    return of(from, to, mapped);
  }

  private void addTo(Map<Row, long[]> sums) {
    ByteBuffer in = ByteBuffer.wrap(packed);
    for (Row row : rows) {
      long[] own = sums.get(row);
      if (own == null) {
        own = new long[row.width()];
        sums.put(row, own);
      }
      boolean isPeak = row.isPeak();
      for (long mask = read(in); mask != 0; mask &= mask - 1) {
        int i = Long.numberOfTrailingZeros(mask);
        long value = read(in);
        own[i] = isPeak ? Math.max(own[i], value) : own[i] + value;
      }
    }
  }

  private static void write(ByteArrayOutputStream out, long value) {
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }

  private static long read(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
