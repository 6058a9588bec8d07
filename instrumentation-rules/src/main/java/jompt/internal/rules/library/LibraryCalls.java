package jompt.internal.rules.library;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import org.jspecify.annotations.Nullable;

/**
 * What a library's woven classes call. It is defined as {@link #DEFINED_AS}, because every class
 * loader and module can reach {@code java.lang}.
 */
@SuppressWarnings(
    "StaticAssignmentOfThrowable") // It notes a fault with no call, since the stack may be full.
public final class LibraryCalls {
  public static final String DEFINED_AS = "java/lang/JomptLibraryHooks";

  private LibraryCalls() {}

  /** Returns the token for {@link #exit}. */
  @DontInline
  public static @Nullable Object enter(int id, @Nullable Object subject, @Nullable Object item) {
    ThreadRecord thread = null;
    int depth = 0;
    try {
      LibraryHook hook = LibraryHookTable.get(id);
      ThreadRecord entered = hook == null ? null : Hooks.enterInline();
      if (hook == null || entered == null) {
        return null;
      }
      depth = entered.top.depth;
      thread = entered;
      Object token = hook.enter(thread, subject, item);
      thread.busy = false;
      return token;
    } catch (Throwable fault) {
      Running.lastFault = fault;
      Running.faults++;
      if (thread != null) {
        thread.depthBeforeFault = depth;
      }
      return null;
    }
  }

  /** The {@code number} is the result, if that is an integer or a boolean. */
  @DontInline
  public static void exit(
      @Nullable Object token,
      int id,
      @Nullable Object subject,
      @Nullable Object item,
      long number,
      @Nullable Throwable thrown) {
    ThreadRecord thread = null;
    int depth = 0;
    try {
      LibraryHook hook = LibraryHookTable.get(id);
      if (hook == null || !hook.actsOnExit(token, number)) {
        return;
      }
      // A scope may have hidden the thread from all hooks but the one that closes it.
      ThreadRecord entered =
          token instanceof Scope scope ? scope.thread.resume() : Hooks.enterInline();
      if (entered == null) {
        return;
      }
      depth = token instanceof Scope scope ? scope.depth - 1 : entered.top.depth;
      thread = entered;
      hook.exit(thread, token, subject, item, number, thrown);
      thread.busy = false;
    } catch (Throwable fault) {
      Running.lastFault = fault;
      Running.faults++;
      if (thread != null) {
        thread.depthBeforeFault = depth;
      }
    }
  }
}
