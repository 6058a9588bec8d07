package jompt.internal.inspection;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.rules.fields.JdkThreads;
import jompt.ompt.Frames;

/**
 * The inspector's use of {@code java.management}, which an image may lack. It starts no MBean
 * server.
 */
final class Management {
  private static final int BATCH = 256;

  private final ThreadMXBean bean = ManagementFactory.getThreadMXBean();
  private final boolean countsAllocation =
      ModuleLayer.boot().findModule("jdk.management").isPresent();

  /** Adds what the JVM counts to readings. With no stack asked for, that stops no thread. */
  void complete(List<ThreadReading> readings) {
    List<ThreadReading> batch = new ArrayList<>();
    for (ThreadReading reading : readings) {
      if (reading.activity == Activity.RUNNING && bean.isThreadCpuTimeSupported()) {
        // One that waits for a socket or a class calls itself runnable, but uses no CPU.
        reading.cpuNanos = bean.getThreadCpuTime(runnerOf(reading));
        reading.token += reading.cpuNanos;
      }
      if (JvmThreads.hasInfo(reading.thread)) {
        batch.add(reading);
      }
      if (batch.size() == BATCH) {
        flush(batch);
      }
    }
    flush(batch);
  }

  private void flush(List<ThreadReading> batch) {
    long[] ids = new long[batch.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = batch.get(i).id;
    }
    ThreadInfo[] infos = ids.length == 0 ? new ThreadInfo[0] : bean.getThreadInfo(ids, 0);
    for (int i = 0; i < infos.length; i++) {
      if (infos[i] != null) {
        copy(infos[i], batch.get(i));
      }
    }
    batch.clear();
  }

  private static void copy(ThreadInfo info, ThreadReading reading) {
    LockInfo lock = info.getLockInfo();
    reading.isInNative = info.isInNative();
    reading.waits = info.getWaitedCount() + info.getBlockedCount();
    reading.token += reading.waits;
    if (lock != null
        && (reading.activity == Activity.BLOCKED || reading.activity == Activity.IN_OBJECT_WAIT)) {
      reading.monitor =
          new ThreadReading.Monitor(
              lock.getClassName(), lock.getIdentityHashCode(), info.getLockOwnerId());
    }
  }

  private static long runnerOf(ThreadReading reading) {
    return reading.carrier == null ? reading.id : JdkThreads.idOf(reading.carrier);
  }

  /** Returns the CPU time of a platform thread, or -1. */
  long cpuNanosOf(long threadId) {
    return bean.isThreadCpuTimeSupported() ? bean.getThreadCpuTime(threadId) : -1;
  }

  /** Returns how many bytes a thread that runs has allocated, or -1. */
  long allocatedBy(ThreadReading reading) {
    return countsAllocation
            && bean instanceof com.sun.management.ThreadMXBean counting
            && counting.isThreadAllocatedMemorySupported()
        ? counting.getThreadAllocatedBytes(runnerOf(reading))
        : -1;
  }

  /** Returns the calling thread's CPU time, or else the time by the clock. */
  long ownCpuNanos() {
    long nanos = bean.isCurrentThreadCpuTimeSupported() ? bean.getCurrentThreadCpuTime() : -1;
    return nanos < 0 ? System.nanoTime() : nanos;
  }

  /**
   * Returns the platform threads that are inside the application's own {@code synchronized}. It
   * pauses the JVM.
   */
  List<Long> monitorHolders() {
    return Arrays.stream(bean.dumpAllThreads(true, false))
        .filter(
            info ->
                Arrays.stream(info.getLockedMonitors())
                    .map(MonitorInfo::getLockedStackFrame)
                    .anyMatch(
                        frame -> frame != null && Frames.ownerOf(frame) != Frames.Owner.RUNTIME))
        .map(ThreadInfo::getThreadId)
        .toList();
  }
}
