package jompt.internal.tools.profile.workspan;

/**
 * A stopwatch packed into one {@code long}, which starts as 0. Being one word, it can be read by
 * another thread while its owner stops it, and the lap under way still counts exactly once.
 *
 * <p>The low bit tells whether it runs. The rest is the total, less the lap's start if it runs.
 */
final class Stopwatch {
  private Stopwatch() {}

  static long started(long watch, long now) {
    return ((watch >> 1) - now) << 1 | 1;
  }

  static long stopped(long watch, long now) {
    return ((watch >> 1) + now) << 1;
  }

  static long plus(long watch, long nanos) {
    return watch + (nanos << 1);
  }

  static boolean isRunning(long watch) {
    return (watch & 1) != 0;
  }

  static long read(long watch, long now) {
    return isRunning(watch) ? Math.max(0, stopped(watch, now) >> 1) : watch >> 1;
  }
}
