package jompt.internal.model.base;

import java.util.List;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Slow looks at the JVM. Only the agent's own threads and tools use them, never a hook. */
public interface Probes {
  /**
   * A thread's wait for a monitor.
   *
   * @param monitor the identity hash of its object
   * @param number tells this wait from the thread's others
   * @param ownerId the platform thread that holds it, or a negative number
   */
  record MonitorWait(int monitor, long number, long ownerId) {}

  /** Returns a thread's stack, innermost first. */
  List<StackTraceElement> stackOf(Thread thread);

  /** Returns whether {@link #stackOf} is affordable now. An urgent need may run into debt. */
  boolean mayReadStack(boolean isUrgent);

  /** Returns the monitor that a platform thread waits to enter, if the JVM tells. */
  @Nullable MonitorWait monitorAwaitedBy(Thread thread);

  /**
   * Returns the owner's stack from the frame that entered the monitor outwards. It is empty if the
   * owner has let go since, or if the pause that it takes is not affordable now.
   */
  List<StackTraceElement> stackOfOwner(MonitorWait wait);

  /** Returns the field that gets the object made at a site, as {@code Class.field}, if one does. */
  @Nullable String fieldAssignedAt(Site site);

  /** Returns whether the top of a stack is in a loop that only another thread can end. */
  boolean isSpinning(List<StackTraceElement> stack);

  /** Returns once the JVM has stopped all its threads for a moment. */
  void forceSafepoint();
}
