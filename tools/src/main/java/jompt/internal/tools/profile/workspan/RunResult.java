package jompt.internal.tools.profile.workspan;

/**
 * What one run of a region came to. The terms are those of {@link RegionProfile} and {@link
 * SpanBounds}.
 */
record RunResult(
    long wallNanos,
    long workNanos,
    long blockedNanos,
    long stalledNanos,
    long offeredNanos,
    Chain criticalPath,
    long splittableNanos,
    boolean isUnsplit,
    LockTimes locks,
    Chain awaitedOutside) {
  long spanNanos() {
    return Math.min(workNanos, Math.max(criticalPath.length() - splittableNanos, locks.most()));
  }

  Trail samplesOfSpan() {
    return criticalPath
        .trail()
        .scaled(Math.min(1, (double) spanNanos() / Math.max(1, criticalPath.length())));
  }
}
