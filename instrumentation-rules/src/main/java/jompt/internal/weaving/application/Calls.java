package jompt.internal.weaving.application;

import java.util.Set;
import jompt.internal.bridge.Demand;
import jompt.internal.model.sites.CallSite;
import org.jspecify.annotations.Nullable;

/**
 * Tells which calls in the application are worth a site. A wrong guess costs a little time, no
 * truth.
 */
final class Calls {
  private static final String CONCURRENT = "java/util/concurrent/";
  private static final String FORK_JOIN_TASK = "L" + CONCURRENT + "ForkJoinTask;";
  private static final boolean SLEEP_IS_NATIVE = Runtime.version().feature() < 19;
  private static final Set<String> SUBMITS =
      Set.of(
          "fork",
          "invoke",
          "quietlyInvoke",
          "invokeAll",
          "invokeAny",
          "execute",
          "submit",
          "externalSubmit",
          "lazySubmit",
          "schedule",
          "scheduleAtFixedRate",
          "scheduleWithFixedDelay");
  private static final Set<String> LOCKS =
      Set.of(
          "lock",
          "lockInterruptibly",
          "tryLock",
          "unlock",
          "await",
          "awaitNanos",
          "awaitUntil",
          "awaitUninterruptibly",
          "tryReadLock",
          "tryWriteLock",
          "unlockRead",
          "unlockWrite");
  private static final Set<String> UPDATES =
      Set.of("compute", "computeIfAbsent", "computeIfPresent", "merge");

  private static final Set<String> ARRIVALS =
      Set.of(
          "await()I",
          "await(JLjava/util/concurrent/TimeUnit;)I",
          "arrive()I",
          "arriveAndAwaitAdvance()I",
          "arriveAndDeregister()I",
          "awaitAdvance(I)I",
          "awaitAdvanceInterruptibly(I)I",
          "awaitAdvanceInterruptibly(IJLjava/util/concurrent/TimeUnit;)I");

  private Calls() {}

  /** Returns whether a call is rewritten in any way. */
  static boolean isOfInterest(String owner, String name, String descriptor, Demand demand) {
    return isObjectWait(name, descriptor)
        || isNativeSleep(owner, name, descriptor)
        || kindOf(owner, name, descriptor, demand) != null;
  }

  static boolean isObjectWait(String name, String descriptor) {
    return name.equals("wait")
        && (descriptor.equals("()V") || descriptor.equals("(J)V") || descriptor.equals("(JI)V"));
  }

  static boolean isNativeSleep(String owner, String name, String descriptor) {
    return SLEEP_IS_NATIVE
        && owner.equals("java/lang/Thread")
        && name.equals("sleep")
        && descriptor.equals("(J)V");
  }

  private static boolean isJoin(String owner, String name, String descriptor) {
    boolean isFuture =
        owner.startsWith(CONCURRENT) && (owner.endsWith("Future") || owner.endsWith("Task"));
    return name.equals("quietlyJoin")
        || (name.equals("join") && descriptor.equals("()Ljava/lang/Object;"))
        || (name.equals("get") && isFuture);
  }

  static CallSite.@Nullable Kind kindOf(
      String owner, String name, String descriptor, Demand demand) {
    if (owner.startsWith(CONCURRENT + "locks/")) {
      boolean stamped =
          descriptor.equals("()J") && (name.startsWith("readLock") || name.startsWith("writeLock"));
      boolean wanted =
          demand.mutexes()
              ? stamped || LOCKS.contains(name)
              : demand.nestings() && name.startsWith("lock");
      return wanted ? CallSite.Kind.MUTEX : null;
    }
    if (UPDATES.contains(name) && descriptor.endsWith("Function;)Ljava/lang/Object;")) {
      return demand.monitors() ? CallSite.Kind.ATOMIC : null;
    }
    // A barrier's subclass has its own name, so the owner cannot tell.
    if ((name.startsWith("await") || name.startsWith("arrive"))
        && ARRIVALS.contains(name + descriptor)) {
      return CallSite.Kind.BARRIER;
    }
    if (isJoin(owner, name, descriptor)) {
      return CallSite.Kind.JOIN;
    }
    if (owner.startsWith(CONCURRENT)) {
      return SUBMITS.contains(name) || name.endsWith("Async") ? CallSite.Kind.TASK : null;
    }
    // A subclass of ForkJoinTask calls what it inherits under its own name.
    boolean inherited =
        (SUBMITS.contains(name) && descriptor.contains(FORK_JOIN_TASK))
            || (name.equals("invokeAll")
                && descriptor.equals("(Ljava/util/Collection;)Ljava/util/Collection;"))
            || (name.equals("invoke") && descriptor.equals("()Ljava/lang/Object;"));
    return inherited ? CallSite.Kind.TASK : null;
  }
}
