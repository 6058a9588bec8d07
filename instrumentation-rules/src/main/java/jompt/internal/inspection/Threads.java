package jompt.internal.inspection;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds and samples the JVM's threads, virtual ones too. */
final class Threads {
  private static final String VIRTUAL_THREAD = "java.lang.VirtualThread";
  private static final JdkField ID = JdkField.of("java.lang.Thread", "tid");
  private static final JdkField TARGET_17 = JdkField.of("java.lang.Thread", "target");
  private static final JdkField HOLDER = JdkField.of("java.lang.Thread", "holder");
  private static final JdkField HELD_TASK = JdkField.of("java.lang.Thread$FieldHolder", "task");
  private static final JdkField SCOPES = JdkField.of("java.lang.Thread", "headStackableScopes");
  private static final JdkField CARRIER = JdkField.of(VIRTUAL_THREAD, "carrierThread");
  private static final JdkField CONTINUATION = JdkField.of(VIRTUAL_THREAD, "cont");
  private static final JdkField TERMINATION = JdkField.of(VIRTUAL_THREAD, "termination");
  private static final JdkField BODY = JdkField.of("jdk.internal.vm.Continuation", "target");
  private static final JdkField TIMER_OF = JdkField.concurrent("DelayScheduler", "pool");

  /** They act only on something from outside: a signal, a tool, a collection, a socket. */
  private static final Set<String> JVM_THREADS =
      Set.of(
          "Reference Handler",
          "Finalizer",
          "Signal Dispatcher",
          "Attach Listener",
          "Notification Thread",
          "Common-Cleaner",
          "DestroyJavaVM",
          "VirtualThread-unparker",
          "VirtualThread-unblocker",
          "MasterPoller",
          "Read-Poller",
          "Write-Poller");

  private final @Nullable Management management;
  private final @Nullable Method allThreads;
  private final VirtualThreads virtualThreads;

  Threads(JdkMethods methods) {
    boolean hasManagement = ModuleLayer.boot().findModule("java.management").isPresent();
    management = hasManagement ? new Management() : null;
    Method since21 = methods.find("java.lang.Thread", "getAllThreads");
    allThreads = since21 != null ? since21 : methods.find("java.lang.Thread", "getThreads");
    virtualThreads = new VirtualThreads(methods);
  }

  boolean seesMonitors() {
    return management != null;
  }

  List<Long> platformMonitorHolders() {
    return management == null ? List.of() : management.monitorHolders();
  }

  boolean seesEveryVirtualThread() {
    return virtualThreads.areAllTracked();
  }

  List<Thread> platform() {
    // ThreadGroup.enumerate would lock every group on JDK 17.
    return JdkMethods.call(allThreads, null) instanceof Thread[] threads
        ? List.of(threads)
        : List.copyOf(Thread.getAllStackTraces().keySet());
  }

  List<Thread> virtual(List<Thread> platformThreads) {
    return virtualThreads.list(platformThreads);
  }

  List<Sample> sample(List<Thread> threads, boolean withStacks) {
    List<Sample> samples = threads.stream().map(Sample::new).toList();
    List<Sample> platform = samples.stream().filter(each -> !isVirtual(each.thread)).toList();
    if (management != null && !platform.isEmpty()) {
      management.complete(platform, withStacks);
    }
    if (withStacks) {
      Map<Thread, StackTraceElement[]> stacks =
          management == null && !platform.isEmpty() ? Thread.getAllStackTraces() : Map.of();
      for (Sample sample : samples) {
        if (isVirtual(sample.thread)) {
          sample.stack = List.of(sample.thread.getStackTrace());
        } else if (stacks.containsKey(sample.thread)) {
          sample.stack = List.of(stacks.get(sample.thread));
        }
      }
    }
    return samples;
  }

  /** Returns the JVM's id. On JDK 17 a subclass may override {@code getId}. */
  static long idOf(Thread thread) {
    return ID.number(thread);
  }

  static boolean isVirtual(Thread thread) {
    return CARRIER.isIn(thread);
  }

  static boolean isCarrier(Thread thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  /** Returns the platform thread that a virtual thread is mounted on. */
  static @Nullable Thread carrierOf(Thread thread) {
    return (Thread) CARRIER.find(thread);
  }

  /** Returns the latch that those who join a virtual thread wait at. */
  static @Nullable Object terminationLatchOf(Thread thread) {
    return TERMINATION.find(thread);
  }

  /**
   * Returns the innermost scope that a thread has open, such as a {@code StructuredTaskScope}'s.
   */
  static @Nullable Object innermostScopeOf(Thread thread) {
    return SCOPES.find(thread);
  }

  /** Returns the {@code Runnable} that a thread was started with, perhaps wrapped. */
  static @Nullable Object bodyOf(Thread thread) {
    if (isVirtual(thread)) {
      return BODY.find(CONTINUATION.get(thread));
    }
    return TARGET_17.isIn(thread) ? TARGET_17.get(thread) : HELD_TASK.find(HOLDER.get(thread));
  }

  /** Returns whether a thread serves the JVM or the agent, and runs no application code now. */
  static boolean isInfrastructure(Sample sample) {
    Thread thread = sample.thread;
    if (isCarrier(thread) || ModelFacts.belongsToAgent(thread)) {
      return true;
    }
    boolean isSchedulersTimer = Pools.isVirtualScheduler(TIMER_OF.find(thread));
    return (isSchedulersTimer
            || JVM_THREADS.contains(thread.getName())
            || thread.getName().startsWith("SubPoller-"))
        && sample.applicationFrames().isEmpty();
  }

  static String nameOf(Thread thread) {
    String name = thread.getName();
    return name.isEmpty() ? (isVirtual(thread) ? "virtual-" : "thread-") + idOf(thread) : name;
  }
}
