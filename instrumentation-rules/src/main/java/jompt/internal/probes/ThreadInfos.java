package jompt.internal.probes;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import jompt.internal.model.base.Probes;
import jompt.internal.rules.fields.JdkThreads;
import org.jspecify.annotations.Nullable;

/** What only {@code java.management} tells of platform threads. It starts no MBean server. */
final class ThreadInfos {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  static {
    // The first call loads classes, which is no pause and must not be charged as one.
    THREADS.getThreadInfo(JdkThreads.idOf(Thread.currentThread()));
  }

  private ThreadInfos() {}

  static List<List<StackTraceElement>> stacksOf(List<Thread> threads) {
    return Arrays.stream(
            pauseAndRead(threads.stream().mapToLong(JdkThreads::idOf).toArray(), false))
        .map(info -> info == null ? List.<StackTraceElement>of() : List.of(info.getStackTrace()))
        .toList();
  }

  /** Never ask this of a carrier: without a pause, reading one can crash the JVM. */
  static Probes.@Nullable MonitorWait monitorAwaitedBy(Thread thread) {
    ThreadInfo info = THREADS.getThreadInfo(JdkThreads.idOf(thread));
    LockInfo monitor =
        info == null || info.getThreadState() != Thread.State.BLOCKED ? null : info.getLockInfo();
    return info == null || monitor == null
        ? null
        : new Probes.MonitorWait(
            monitor.getIdentityHashCode(), info.getBlockedCount(), info.getLockOwnerId());
  }

  static List<StackTraceElement> stackOfOwner(Probes.MonitorWait wait) {
    ThreadInfo owner = pauseAndRead(new long[] {wait.ownerId()}, true)[0];
    int depth =
        owner == null
            ? -1
            : Arrays.stream(owner.getLockedMonitors())
                .filter(held -> held.getIdentityHashCode() == wait.monitor())
                .mapToInt(MonitorInfo::getLockedStackDepth)
                .max()
                .orElse(-1);
    List<StackTraceElement> stack = depth < 0 ? List.of() : List.of(owner.getStackTrace());
    return stack.subList(Math.max(0, Math.min(depth, stack.size())), stack.size());
  }

  private static ThreadInfo[] pauseAndRead(long[] ids, boolean withMonitors) {
    long start = System.nanoTime();
    ThreadInfo[] infos = THREADS.getThreadInfo(ids, withMonitors, false, StackReader.MAX_FRAMES);
    PauseAllowance.charge(System.nanoTime() - start);
    return infos;
  }
}
