package jompt.internal.tools.profile.cpu;

/** What the other threads did while one was sampled. */
public enum Company {
  /** None had anything to do, and this one was in no region. */
  ALONE,
  /** None had anything to do, though this one was in a region with several threads. */
  ALONE_IN_REGION,
  /** Some worked, or waited at a lock or a barrier. */
  SHARED
}
