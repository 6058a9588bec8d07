package jompt.internal.tools.profile.workspan;

/** What one run of a region came to. The terms are those of {@link RegionProfile}. */
record RunResult(
    long wallNanos, long workNanos, long blockedNanos, long offeredNanos, Chain criticalPath) {}
