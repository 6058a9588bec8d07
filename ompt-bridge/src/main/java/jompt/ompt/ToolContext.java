package jompt.ompt;

/**
 * One tool's link to the runtime. Only {@link #ompt}, {@link #finalizeTool} and {@link #warn} may
 * be used after {@link Tool#initialize} has returned, and {@link #setCallback} within limits.
 */
public interface ToolContext {
  /** Returns the inquiry functions. */
  Ompt ompt();

  /**
   * Turns one callback on or off: {@code ompt_set_callback}. Those that the tool overrides start
   * on. The JDK is rewritten once, for what the tools want after {@code initialize}, so a later
   * call may answer {@code NEVER}.
   */
  SetResult setCallback(Callback callback, boolean enabled);

  /**
   * Asks for a record of every task and team, so that {@link Ompt#getTaskInfo} sees them. Any
   * callback about tasks, regions or mutexes implies this, except {@link Callbacks#taskFailed} and
   * {@link Callbacks#resultRead}.
   */
  void trackTasks();

  /**
   * Asks for the application's own classes to be rewritten too. That gives exact sites, and the
   * callbacks of {@code synchronized} and {@code ConcurrentHashMap.compute}.
   */
  void rewriteCallSites();

  /** Reserves a value of this tool's own on every thread. */
  <T> DataSlot<OmptThread, T> newThreadSlot();

  /** Reserves a value of this tool's own on every region. */
  <T> DataSlot<Region, T> newRegionSlot();

  /** Reserves a value of this tool's own on every task. */
  <T> DataSlot<Task, T> newTaskSlot();

  /** Ends this tool's callbacks and runs its {@link Tool#finish}: {@code ompt_finalize_tool}. */
  void finalizeTool();

  /** Has the agent's thread print one line on standard error. Safe to call from a callback. */
  void warn(String message);
}
