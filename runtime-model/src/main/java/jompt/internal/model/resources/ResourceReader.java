package jompt.internal.model.resources;

import jompt.internal.model.pools.PoolReader;
import org.jspecify.annotations.Nullable;

/** Reads the state of one kind of resource, as a {@link PoolReader} does a pool's. */
public interface ResourceReader {
  /** Stands for a number that is not known, and for a limit that the resource does not have. */
  int UNKNOWN = PoolReader.UNKNOWN;

  /** Returns the value of the label {@code kind}. */
  String kind();

  /** Returns the name that the resource has been given, which then stands in place of its site. */
  default @Nullable String name(Object resource) {
    return null;
  }

  /** Returns how many units it has. */
  default long capacity(Object resource) {
    return UNKNOWN;
  }

  /**
   * Returns how many are taken. Where that is not known, the takings that were seen are counted.
   */
  default long inUse(Object resource) {
    return UNKNOWN;
  }

  /** Returns how many are free, for a resource that knows only that. */
  default long available(Object resource) {
    return UNKNOWN;
  }
}
