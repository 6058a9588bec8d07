package jompt.internal.rules;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.Sleepers;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.ThreadTable;
import jompt.internal.rules.fields.JdkThreads;
import org.jspecify.annotations.Nullable;

/** What every hook starts and ends with. */
@SuppressWarnings("StaticAssignmentOfThrowable") // A fault is noted with no call.
public final class Hooks {
  private Hooks() {}

  /**
   * Returns the current thread's record, now busy, or null if the hook is to be skipped. Inlined,
   * it would be compiled again into every method of the application that may park or make a lock.
   */
  @DontInline
  public static @Nullable ThreadRecord enter() {
    return enterInline();
  }

  /** Like {@link #enter}, for a caller that is itself never inlined. */
  @ForceInline
  public static @Nullable ThreadRecord enterInline() {
    Thread current = Thread.currentThread();
    return ThreadTable.enter(current, JdkThreads.idOf(current));
  }

  /** Starts the hook that gets a token. A scope may have hidden its thread from all other hooks. */
  @ForceInline
  public static @Nullable ThreadRecord enterWith(@Nullable Object token) {
    return token instanceof Scope scope ? scope.thread.resume() : enterInline();
  }

  /** Returns what woven code is to keep for a scope that it will {@link #close}. */
  @ForceInline
  public static @Nullable Object tokenFor(@Nullable Scope opened, ThreadRecord thread) {
    return thread.virtual ? Sleepers.tokenFor(thread, opened) : opened;
  }

  /** Closes the scope that a token stands for, if there is one. It throws nothing. */
  @DontInline
  public static void close(@Nullable Object token) {
    ThreadRecord thread = null;
    Scope scope = token instanceof Scope given ? given : null;
    try {
      thread = token == null ? null : enterWith(token);
      if (thread != null) {
        scope = scope != null ? scope : Sleepers.waitOf(thread);
        if (scope != null) {
          scope.close();
        }
        thread.busy = false;
      }
    } catch (Throwable fault) {
      Running.lastFault = fault;
      Running.faults++;
      thread = scope != null ? scope.thread : thread;
      if (thread != null) {
        thread.busy = true;
        thread.depthBeforeFault = (scope != null ? scope : thread.top).depth - 1;
      }
    }
  }

  /** Returns the current thread's record if that is quick, without starting a hook. */
  @ForceInline
  public static @Nullable ThreadRecord peek() {
    Thread current = Thread.currentThread();
    return ThreadTable.recent(current, JdkThreads.idOf(current));
  }

  /** Returns the current thread's record if it has one, without starting a hook. */
  public static @Nullable ThreadRecord find() {
    ThreadRecord known = peek();
    Model model = known == null ? Running.model() : null;
    return model == null ? known : model.threads.find(Thread.currentThread());
  }

  /** Returns whether the current thread is not watched, or is running a tool's callback. */
  public static boolean isMuted(Model model) {
    ThreadRecord thread = peek();
    if (thread == null) {
      thread = model.threads.adopt(Thread.currentThread());
    }
    return thread == null || thread.isMuted();
  }
}
