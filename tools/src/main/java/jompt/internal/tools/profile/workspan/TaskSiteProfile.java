package jompt.internal.tools.profile.workspan;

/**
 * The tasks of one class and site within a {@link RegionProfile}.
 *
 * @param site where they were created
 * @param function their class, or {@link #CALLER}, {@link #NESTED_REGION} or {@link #OTHER}
 * @param criticalTasks how many of them were on a critical path
 * @param criticalNanos their part of the span
 * @param spanSavingNanos by how much the span would shrink if they were twice as fast
 * @param idleNanos the idleness of other threads that is blamed on them
 */
public record TaskSiteProfile(
    String site,
    String function,
    long tasks,
    long workNanos,
    long criticalTasks,
    long criticalNanos,
    long spanSavingNanos,
    long idleNanos,
    TaskSizes sizes) {

  /** The part of a stream or {@code invoke} that the region's caller runs itself. */
  public static final String CALLER = "the caller's own part";

  /** A whole region that one of the tasks opened. */
  public static final String NESTED_REGION = "a nested region";

  /** Every site beyond the cap. */
  public static final String OTHER = "other tasks";

  /** Returns words for these tasks, such as {@code Render tasks from a.B.c(B.java:7)}. */
  public String label() {
    if (function.equals(OTHER)) {
      return OTHER;
    }
    if (function.equals(CALLER) || function.equals(NESTED_REGION)) {
      return function + " at " + site;
    }
    // The class of a lambda, or of the JDK's own task, means nothing to the reader.
    boolean named = !function.contains("$$Lambda") && !function.startsWith("java.");
    String simpleName = function.substring(function.lastIndexOf('.') + 1);
    return (named ? simpleName + " tasks" : "tasks") + " from " + site;
  }
}
