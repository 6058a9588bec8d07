package jompt.internal.tools.profile.workspan;

/**
 * The tasks of one class and site within a {@link RegionProfile}.
 *
 * @param site where they were created
 * @param function their class, a numbered lambda, or one of the constants below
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

  /** The root of an {@code invoke}, where the region's caller runs it itself. */
  static final String CALLER = "the caller's own part";

  /** All tasks of a stream. Which of them its caller runs is a matter of chance. */
  static final String STREAM = "chunks of the stream";

  /** A whole region that one of the tasks opened. */
  static final String NESTED_REGION = "a nested region";

  /** Every site beyond the cap. */
  static final String OTHER = "other tasks";

  /** Returns words for these tasks, such as {@code Render tasks from a.B.c(B.java:7)}. */
  public String label() {
    return switch (function) {
      case OTHER -> OTHER;
      case CALLER, STREAM, NESTED_REGION -> function + " at " + site;
      default -> simpleName() + " tasks from " + site;
    };
  }

  TaskSiteProfile minus(TaskSiteProfile earlier) {
    return new TaskSiteProfile(
        site,
        function,
        tasks - earlier.tasks,
        workNanos - earlier.workNanos,
        criticalTasks - earlier.criticalTasks,
        criticalNanos - earlier.criticalNanos,
        spanSavingNanos - earlier.spanSavingNanos,
        idleNanos - earlier.idleNanos,
        sizes.minus(earlier.sizes));
  }

  /** Returns it with only a share of its CPU time as work. */
  TaskSiteProfile scaled(double share) {
    return new TaskSiteProfile(
        site,
        function,
        tasks,
        Math.round(share * workNanos),
        criticalTasks,
        Math.round(share * criticalNanos),
        Math.round(share * spanSavingNanos),
        idleNanos,
        sizes);
  }

  private String simpleName() {
    int outer = Math.max(function.lastIndexOf('.'), function.lastIndexOf('$'));
    boolean anonymous =
        outer + 1 == function.length() || Character.isDigit(function.charAt(outer + 1));
    return function.substring(anonymous ? function.lastIndexOf('.') + 1 : outer + 1);
  }
}
