package jompt.internal.tools.profile.sampling;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import jompt.ompt.Site;

/**
 * Asks the JVM who holds the monitor that a platform thread waits for. It is loaded only once that
 * happens, since an image may lack {@code java.management}, and it starts no MBean server.
 */
final class MonitorProbe {
  /**
   * One thread, found waiting.
   *
   * @param monitor tells this monitor from others, for as long as it lives
   * @param waitNumber tells this wait from the thread's others
   * @param holder the application's frames from the one that took the monitor outwards; empty if
   *     the holder let go before it could be asked
   */
  record Sighting(String monitor, long waitNumber, List<Site> holder) {}

  private MonitorProbe() {}

  static Optional<Sighting> look(long waiterId) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    ThreadInfo waiter = threads.getThreadInfo(waiterId);
    if (waiter == null
        || waiter.getThreadState() != Thread.State.BLOCKED
        || waiter.getLockInfo() == null) {
      return Optional.empty();
    }
    ThreadInfo holder =
        waiter.getLockOwnerId() <= 0
            ? null
            : threads.getThreadInfo(new long[] {waiter.getLockOwnerId()}, true, false)[0];
    List<Site> frames = holder == null ? List.of() : framesHolding(waiter.getLockInfo(), holder);
    return Optional.of(new Sighting(waiter.getLockName(), waiter.getBlockedCount(), frames));
  }

  private static List<Site> framesHolding(LockInfo monitor, ThreadInfo holder) {
    int depth =
        Arrays.stream(holder.getLockedMonitors())
            .filter(held -> held.getIdentityHashCode() == monitor.getIdentityHashCode())
            .mapToInt(MonitorInfo::getLockedStackDepth)
            .max()
            .orElse(-1);
    if (depth < 0) {
      return List.of();
    }
    return Arrays.stream(holder.getStackTrace())
        .skip(depth)
        .filter(MonitorProbe::isApplication)
        .map(
            at ->
                new Site(
                    at.getClassName(), at.getMethodName(), at.getFileName(), at.getLineNumber()))
        .toList();
  }

  private static boolean isApplication(StackTraceElement frame) {
    String module = String.valueOf(frame.getModuleName());
    return !module.startsWith("java.")
        && !module.startsWith("jdk.")
        && !frame.getClassName().startsWith("jompt.internal.")
        && !frame.getClassName().contains("$$Lambda");
  }
}
