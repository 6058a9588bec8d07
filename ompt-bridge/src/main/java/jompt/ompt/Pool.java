package jompt.ompt;

import org.jspecify.annotations.Nullable;

/** A {@code ForkJoinPool} or an executor: the counterpart of OpenMP's league. */
public interface Pool {
  /** Returns an id that nothing else has. */
  long id();

  /** Returns {@code common}, or the site where the pool was created, or else first used. */
  String name();

  /** Returns the executor, or null once it has been collected. */
  @Nullable Object executor();

  /** Returns how many workers it has now. */
  default int size() {
    return 0;
  }

  /** Returns how many workers it is meant to keep running, or 0 if it has no such number. */
  default int parallelism() {
    return 0;
  }
}
