package jompt.ompt.integration;

import jompt.ompt.Experimental;
import org.jspecify.annotations.Nullable;

/**
 * A number that is read from the fields of a pool or resource, with no call and no lock. A negative
 * one is not known.
 */
@Experimental
public sealed interface Figure {
  /**
   * Returns the figure at a {@linkplain Place path} that starts at a field of the object: an
   * integer, a boolean, an {@code AtomicInteger} or {@code AtomicLong}, an array's length, or for
   * any other object 1 if it is there. With {@code []} after an array's name, it is the sum over
   * its elements.
   */
  static Read field(String path) {
    return new Read(path, 0, Long.SIZE, null);
  }

  static Figure constant(long value) {
    return new Constant(value);
  }

  /**
   * Returns the integer that a place last returned for this pool or resource, for a figure that no
   * path leads to.
   */
  static Figure returnedBy(Place place) {
    return new Returned(place);
  }

  /** Returns the difference, or 0 if that is less. */
  default Figure minus(Figure other) {
    return new Difference(this, other);
  }

  /** Adds a figure for where this one does not fit or is not known. */
  default Figure or(Figure other) {
    return new Either(this, other);
  }

  /** See {@link #field}. */
  record Read(String path, int lowestBit, int bitCount, @Nullable Long counted) implements Figure {
    /** Takes only some of the field's bits. */
    public Read bits(int lowest, int count) {
      if (lowest < 0 || count < 1 || lowest + count > Long.SIZE) {
        throw new IllegalArgumentException(path + " has no " + count + " bits from bit " + lowest);
      }
      return new Read(path, lowest, count, counted);
    }

    /** Counts 1 for each field that has this value, and 0 for any other. */
    public Read countOf(long value) {
      return new Read(path, lowestBit, bitCount, value);
    }
  }

  /** See {@link #constant}. */
  record Constant(long value) implements Figure {}

  /** See {@link #returnedBy}. */
  record Returned(Place place) implements Figure {}

  /** See {@link #minus}. */
  record Difference(Figure whole, Figure part) implements Figure {}

  /** See {@link #or}. */
  record Either(Figure first, Figure second) implements Figure {}
}
