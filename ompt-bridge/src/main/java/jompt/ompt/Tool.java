package jompt.ompt;

/**
 * Something that watches the application: override the {@link Callbacks} that you want.
 *
 * <p>The agent finds tools with {@link java.util.ServiceLoader} in the jar that its {@code tool}
 * option names. A tool that throws is reported once and switched off.
 */
public interface Tool extends Callbacks {
  /**
   * Runs before any callback. Threads and pools that it creates are not watched.
   *
   * @return false to decline, in which case no callback follows
   */
  default boolean initialize(ToolContext context) {
    return true;
  }

  /** Runs after the last callback: at exit, at detach, or on {@link ToolContext#finalizeTool}. */
  default void finish() {}

  /** Returns what messages call this tool. */
  default String name() {
    return getClass().getName();
  }
}
