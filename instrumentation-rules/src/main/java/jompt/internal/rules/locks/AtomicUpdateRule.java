package jompt.internal.rules.locks;

import jompt.internal.model.locks.Exclusion;
import jompt.internal.model.locks.Locking;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.ompt.MutexKind;
import org.jspecify.annotations.Nullable;

/** {@code ConcurrentHashMap.compute} and its relatives, where a rewritten call announces them. */
@Rule(name = "atomic_update", target = "java.util.concurrent.ConcurrentHashMap")
public final class AtomicUpdateRule {
  private AtomicUpdateRule() {}

  /** It takes no record until it must, because the JDK itself makes most of these calls. */
  @Before(
      method = {"compute", "computeIfAbsent", "computeIfPresent", "merge"},
      needs = Needs.MONITORS)
  public static @Nullable Exclusion updates(@This Object map) {
    ThreadRecord known = Hooks.find();
    CallSite call = known == null ? null : known.callSite;
    ThreadRecord thread =
        call == null || call.kind() != CallSite.Kind.ATOMIC ? null : Hooks.enter();
    if (thread == null) {
      return null;
    }
    try {
      return Exclusion.request(thread, map, MutexKind.ATOMIC);
    } finally {
      thread.busy = false;
    }
  }

  @After(of = "updates")
  public static void updated(ThreadRecord thread, @Entered Exclusion update) {
    update.leave(thread);
  }

  /** The map calls the function once it has locked the key's bin. */
  @Before(
      method = {"compute", "computeIfAbsent", "computeIfPresent", "merge"},
      call = "apply",
      needs = Needs.MONITORS)
  public static void applies() {
    ThreadRecord known = Hooks.find();
    ThreadRecord thread =
        known != null && known.locks instanceof Locking locking && locking.requested != null
            ? Hooks.enter()
            : null;
    if (thread == null) {
      return;
    }
    try {
      Exclusion.enterRequested(thread);
    } finally {
      thread.busy = false;
    }
  }
}
