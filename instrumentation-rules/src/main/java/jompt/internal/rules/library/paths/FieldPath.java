package jompt.internal.rules.library.paths;

import jompt.ompt.integration.Figure;
import org.jspecify.annotations.Nullable;

/** Some ways from one object to another, of which the first that leads somewhere counts. */
public final class FieldPath {
  private final PathStep[][] ways;

  public FieldPath(PathStep[][] ways) {
    this.ways = ways;
  }

  public @Nullable Object follow(@Nullable Object start) {
    for (PathStep[] way : ways) {
      Object object = start;
      for (int step = 0; step < way.length && object != null; step++) {
        object = way[step].reference(object);
      }
      if (object != null) {
        return object;
      }
    }
    return null;
  }

  long read(Object start, Figure.Read figure) {
    for (PathStep[] way : ways) {
      long value = read(way, 0, start, figure);
      if (value >= 0) {
        return value;
      }
    }
    return Gauge.UNKNOWN;
  }

  private static long read(PathStep[] way, int index, @Nullable Object object, Figure.Read figure) {
    if (object == null) {
      return Gauge.UNKNOWN;
    }
    if (index == way.length) {
      return decode(1, figure);
    }
    PathStep step = way[index];
    if (!step.spreads) {
      return index == way.length - 1
          ? decode(step.number(object), figure)
          : read(way, index + 1, step.reference(object), figure);
    }
    if (!(step.reference(object) instanceof Object[] elements)) {
      return Gauge.UNKNOWN;
    }
    long sum = 0;
    for (Object element : elements) {
      long value = element == null ? 0 : read(way, index + 1, element, figure);
      if (value < 0) {
        return Gauge.UNKNOWN;
      }
      sum += value;
    }
    return sum;
  }

  private static long decode(long raw, Figure.Read figure) {
    if (raw == PathStep.MISSING) {
      return Gauge.UNKNOWN;
    }
    long value = (raw >>> figure.lowestBit()) & (-1L >>> (Long.SIZE - figure.bitCount()));
    Long counted = figure.counted();
    return counted == null ? value : counted == value ? 1 : 0;
  }
}
