package jompt.internal.inspection;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;

/** The only user of {@code java.management}, which an image may lack. It starts no MBean server. */
final class Management {
  private final ThreadMXBean bean = ManagementFactory.getThreadMXBean();

  /** Fills in platform threads' samples. With stacks, all are read at one safepoint. */
  void complete(List<Sample> samples, boolean withStacks) {
    long[] ids = samples.stream().mapToLong(sample -> sample.id).toArray();
    ThreadInfo[] infos = bean.getThreadInfo(ids, withStacks ? Integer.MAX_VALUE : 0);
    for (int i = 0; i < infos.length; i++) {
      if (infos[i] == null) {
        samples.get(i).state = Thread.State.TERMINATED;
      } else {
        copy(infos[i], samples.get(i));
      }
    }
  }

  /** Returns the platform threads that are inside the application's own {@code synchronized}. */
  List<Long> monitorHolders() {
    return Arrays.stream(bean.dumpAllThreads(true, false))
        .filter(
            info ->
                Arrays.stream(info.getLockedMonitors())
                    .map(MonitorInfo::getLockedStackFrame)
                    .anyMatch(frame -> frame != null && Sample.isApplication(frame)))
        .map(ThreadInfo::getThreadId)
        .toList();
  }

  private void copy(ThreadInfo info, Sample sample) {
    LockInfo lock = info.getLockInfo();
    // JDK 25 calls a thread runnable here if an unmounted virtual thread holds its monitor.
    if (sample.state != Thread.State.BLOCKED || info.getThreadState() != Thread.State.RUNNABLE) {
      sample.state = info.getThreadState();
    }
    sample.stack = List.of(info.getStackTrace());
    sample.isInNative = info.isInNative();
    sample.token = info.getWaitedCount() + info.getBlockedCount();
    if (sample.state == Thread.State.RUNNABLE && bean.isThreadCpuTimeSupported()) {
      // A thread that waits for a class initializer calls itself runnable, but uses no CPU.
      sample.token += bean.getThreadCpuTime(sample.id);
    }
    if (lock != null) {
      sample.monitor =
          new Sample.Monitor(
              lock.getClassName(), lock.getIdentityHashCode(), info.getLockOwnerId());
    }
  }
}
