package jompt.ompt;

import org.jspecify.annotations.Nullable;

/**
 * One level of {@code ompt_get_task_info}.
 *
 * @param task the task at this level
 * @param region the innermost region around it; null in a root task
 * @param threadNum the index of its thread in that region, or in its pool
 * @param exitFrameSet whether the task's own code is on the stack
 * @param enterFrameSet whether that code has called back into the runtime
 */
public record TaskInfo(
    Task task,
    @Nullable Region region,
    int threadNum,
    boolean exitFrameSet,
    boolean enterFrameSet) {}
