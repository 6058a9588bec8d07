package jompt.internal.inspection;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.model.sites.ThreadNames;
import jompt.internal.probes.JdkMethods;
import jompt.internal.probes.Overrides;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.fields.PrivateField;
import jompt.internal.rules.pools.JdkPools;
import jompt.internal.rules.pools.ThreadPoolReader;
import org.jspecify.annotations.Nullable;

/** Finds the JVM's threads, virtual ones too, and tells them apart by their fields. */
final class JvmThreads {
  private static final String VIRTUAL_THREAD = "java.lang.VirtualThread";
  private static final PrivateField SCOPES =
      PrivateField.of("java.lang.Thread", "headStackableScopes");

  private static final PrivateField CONTINUATION = PrivateField.of("java.lang.Thread", "cont");
  private static final PrivateField CONTINUED_THREAD =
      PrivateField.of(VIRTUAL_THREAD + "$VThreadContinuation$1", "val$vthread");
  private static final PrivateField TERMINATION = PrivateField.of(VIRTUAL_THREAD, "termination");
  private static final PrivateField BODY =
      PrivateField.of("jdk.internal.vm.Continuation", "target");

  /** How the names begin of the threads' bodies that only serve the JDK or the agent. */
  private static final List<String> RUNTIME_CLASSES =
      List.of(
          "sun.nio.ch.Poller",
          VIRTUAL_THREAD + "$$Lambda",
          "java.lang.ref.Reference$ReferenceHandler",
          "jompt.internal.");

  /** Those that run the application's code after a collection. */
  private static final Set<String> CLEANERS =
      Set.of("java.lang.ref.Finalizer$FinalizerThread", "jdk.internal.ref.CleanerImpl");

  private final @Nullable Management management;
  private final @Nullable Method allThreads;
  private final VirtualThreads virtualThreads;

  JvmThreads(JdkMethods methods) {
    management =
        ModuleLayer.boot().findModule("java.management").isPresent() ? new Management() : null;
    Method since21 = methods.find("java.lang.Thread", "getAllThreads");
    allThreads = since21 != null ? since21 : methods.find("java.lang.Thread", "getThreads");
    virtualThreads = new VirtualThreads(methods);
  }

  @Nullable Management management() {
    return management;
  }

  boolean seesEveryVirtualThread() {
    return virtualThreads.areAllTracked();
  }

  List<Thread> platform() {
    // ThreadGroup.enumerate would lock every group on JDK 17.
    if (JdkMethods.call(allThreads, null) instanceof Thread[] threads) {
      List<Thread> all = List.of(threads);
      Overrides.lookAt(all);
      return all;
    }
    throw new IllegalStateException("the threads cannot be listed in Java " + Runtime.version());
  }

  void forEachVirtual(List<Thread> platformThreads, Consumer<Thread> visitor) {
    virtualThreads.forEach(platformThreads, visitor);
  }

  /** Returns the JDK's containers of threads that belong to no thread, such as executors. */
  Stream<?> containers() {
    return virtualThreads.containers();
  }

  /** Reads threads without stopping any. */
  List<ThreadReading> read(Collection<Thread> threads) {
    List<ThreadReading> readings = new ArrayList<>();
    for (Thread thread : threads) {
      readings.add(new ThreadReading(thread));
    }
    if (management != null) {
      management.complete(readings);
    }
    return readings;
  }

  /** Returns whether {@code java.management} can be asked about a thread without harm. */
  static boolean hasInfo(Thread thread) {
    // Asking about a carrier at depth 0 can crash the JVM (JDK-8392031).
    return !JdkThreads.isVirtual(thread) && !isCarrier(thread) && Overrides.mayAskAbout(thread);
  }

  static boolean isCarrier(Thread thread) {
    return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
  }

  /** Returns the virtual thread that a carrier runs. */
  static @Nullable Thread mountedOn(Thread carrier) {
    return (Thread) CONTINUED_THREAD.find(BODY.find(CONTINUATION.find(carrier)));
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

  /**
   * Returns the {@code Runnable} that a thread was started with, perhaps wrapped, or else the
   * thread.
   */
  static Object bodyOf(Thread thread) {
    Object body = JdkThreads.bodyOf(thread);
    return body == null ? thread : body;
  }

  /** Returns whether a thread is the one that waits, after {@code main}, for the others to end. */
  static boolean awaitsExit(Thread thread) {
    // Only the launcher makes a plain thread with nothing to run and this name.
    return isAttached(thread) && thread.getName().equals("DestroyJavaVM");
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isAttached(Thread thread) {
    return thread.getClass() == Thread.class && bodyOf(thread) == thread;
  }

  /**
   * Returns whether a thread serves the JVM or the agent, and runs none of the application's code
   * now.
   */
  static boolean isInfrastructure(Thread thread) {
    if (Facts.isUnwatched(thread)) {
      return true;
    }
    if (JdkThreads.isVirtual(thread)) {
      return JdkThreads.isJvmService(thread);
    }
    Object body = bodyOf(thread);
    if (isAttached(thread)) {
      ThreadGroup group = thread.getThreadGroup();
      return awaitsExit(thread)
          ? !JvmExit.isUnderWay()
          : group != null && group.getName().equals("system");
    }
    String type = body.getClass().getName();
    if (CLEANERS.contains(type)) {
      return new ThreadReading(thread).restsAtQueue();
    }
    for (String known : RUNTIME_CLASSES) {
      if (type.startsWith(known)) {
        return true;
      }
    }
    return isCarrier(thread)
        || JdkPools.isJvmPool(JdkPools.poolOfTimer(thread))
        || JdkPools.isJvmPool(ThreadPoolReader.poolOfWorker(body));
  }

  static boolean isPoolsTimer(Thread thread) {
    return JdkPools.poolOfTimer(thread) != null;
  }

  static String nameOf(Thread thread) {
    String name = ThreadNames.cut(thread.getName());
    return name.isEmpty()
        ? (JdkThreads.isVirtual(thread) ? "virtual-" : "thread-") + JdkThreads.idOf(thread)
        : name;
  }
}
