package jompt.internal.tools.profile.cpu;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jompt.ompt.OmptThread;

/** What {@code java.management} knows of threads and collections. It starts no MBean server. */
public final class JvmClocks implements CpuClocks {
  /** There the beans call {@code Thread.getId}, which the application may override. */
  private static final boolean CALLS_GET_ID = Runtime.version().feature() < 19;

  private static final int MAX_FRAMES = 128;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final List<GarbageCollectorMXBean> pausingCollectors = new ArrayList<>();

  private JvmClocks() {
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah count their concurrent work apart from their pauses.
      if (!collector.getName().endsWith("Cycles")) {
        pausingCollectors.add(collector);
      }
    }
  }

  /** Returns the clocks, with all that they need loaded, unless this JVM has none. */
  public static Optional<JvmClocks> open() {
    if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
      return Optional.empty();
    }
    try {
      JvmClocks clocks = new JvmClocks();
      clocks.ofCurrentThread();
      clocks.of(Long.MAX_VALUE);
      return Optional.of(clocks);
    } catch (LinkageError | SecurityException | UnsupportedOperationException unavailable) {
      return Optional.empty();
    }
  }

  @Override
  public long ofCurrentThread() {
    return threads.getCurrentThreadCpuTime();
  }

  @Override
  public long of(long threadId) {
    return isSafe(Thread.currentThread()) ? threads.getThreadCpuTime(threadId) : UNKNOWN;
  }

  /** Returns for how long the collector has stopped the JVM since it started. */
  long pauseNanos() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : pausingCollectors) {
      millis += Math.max(0, collector.getCollectionTime());
    }
    return millis * 1_000_000;
  }

  long uptimeNanos() {
    return ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000;
  }

  /**
   * Returns whether the JVM has a thread in native code or in a wait, if it can tell. It pauses
   * nothing.
   */
  Optional<Boolean> isOutsideJava(OmptThread thread) {
    ThreadInfo info = isSafe(thread.javaThread()) ? threads.getThreadInfo(thread.id()) : null;
    return Optional.ofNullable(info)
        .map(known -> known.isInNative() || known.getThreadState() != Thread.State.RUNNABLE);
  }

  /** Returns a thread's stack with the monitors that it holds. This pauses the JVM. */
  Optional<ThreadInfo> stackWithMonitors(OmptThread thread) {
    return isSafe(thread.javaThread())
        ? Optional.ofNullable(
            threads.getThreadInfo(new long[] {thread.id()}, true, false, MAX_FRAMES)[0])
        : Optional.empty();
  }

  private static boolean isSafe(Thread thread) {
    return !CALLS_GET_ID || thread.getClass().getClassLoader() == null;
  }
}
