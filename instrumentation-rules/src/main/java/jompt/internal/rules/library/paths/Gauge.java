package jompt.internal.rules.library.paths;

import jompt.ompt.integration.Figure;

/** A {@link Figure} that has been fitted to one copy of a library. */
public interface Gauge {
  long UNKNOWN = -1;

  Gauge ABSENT = new Fixed(UNKNOWN);

  /** Returns the figure of a pool or resource, which is negative if it is not known. */
  long read(Object subject);

  /** The fields at a path. */
  record AtPath(FieldPath path, Figure.Read figure) implements Gauge {
    @Override
    public long read(Object subject) {
      return path.read(subject, figure);
    }
  }

  /** The same for all. */
  record Fixed(long value) implements Gauge {
    @Override
    public long read(Object subject) {
      return value;
    }
  }

  /** One less another. They are not read at the same moment, so it stops at 0. */
  record Remainder(Gauge whole, Gauge part) implements Gauge {
    @Override
    public long read(Object subject) {
      long all = whole.read(subject);
      long some = part.read(subject);
      return all < 0 || some < 0 ? UNKNOWN : Math.max(0, all - some);
    }
  }

  /** The first that is known. */
  record FirstKnown(Gauge first, Gauge second) implements Gauge {
    @Override
    public long read(Object subject) {
      long value = first.read(subject);
      return value >= 0 ? value : second.read(subject);
    }
  }
}
