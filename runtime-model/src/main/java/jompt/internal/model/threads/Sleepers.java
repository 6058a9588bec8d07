package jompt.internal.model.threads;

import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jompt.ompt.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a crowd of parked virtual threads small.
 *
 * <p>Just before it parks, such a thread swaps its record for a {@link Sleeper}, and its next hook
 * swaps it back. Only the thread itself does either. Its frames must not keep the record alive, so
 * they get {@link #TOKEN} in place of the wait that they are to close.
 *
 * <p>That is possible if the thread is in nothing but its own task and a plain wait: a sleep, a
 * socket, a latch, a future or a park. Other threads write into the waits for a lock, a condition,
 * a resource or a barrier, so those keep their records.
 */
public final class Sleepers {
  /** Stands for the one wait of the current thread that is {@link Wait#anonymous}. */
  public static final Object TOKEN = new Object();

  /** So many records take less memory than is worth the swaps. */
  private static final int CROWD = 256;

  private Sleepers() {}

  /**
   * Returns what a virtual thread's frames are to keep for the scope that a hook has opened, if
   * any. It is the last thing that the hook does with the record.
   */
  @DontInline
  public static @Nullable Object tokenFor(ThreadRecord thread, @Nullable Scope opened) {
    boolean parks = thread.parksNext;
    thread.parksNext = false;
    if (thread.model.threads.virtualCount() <= CROWD || toolsFollow(thread.model)) {
      return opened;
    }
    Object token = opened;
    if (opened instanceof Wait wait && wait.getClass() == Wait.class && liesLow(wait)) {
      wait.anonymous = true;
      token = TOKEN;
    }
    if (parks && thread.top instanceof Wait wait && wait.anonymous && thread.isPlain()) {
      Sleeper sleeper = Objects.requireNonNull(wait.parent).fold(wait);
      if (sleeper != null) {
        thread.model.threads.replace(thread, sleeper);
      }
    }
    return token;
  }

  /** A thread can have only one such wait at a time. */
  private static boolean liesLow(Wait wait) {
    return wait.depth == 1 || (wait.depth == 2 && !(wait.parent instanceof Wait));
  }

  /** Returns the wait that {@link #TOKEN} stands for, unless that is closed. */
  public static @Nullable Scope waitOf(ThreadRecord thread) {
    Scope scope = thread.top;
    while (scope != null && !(scope instanceof Wait wait && wait.anonymous)) {
      scope = scope.parent;
    }
    return scope;
  }

  /** Returns whether a tool may keep something on a thread, or expect the same object again. */
  private static boolean toolsFollow(Model model) {
    return model.tracksTasks
        || model.demand.threadSlots() > 0
        || model.callbacks.wants(Callback.THREAD_END)
        || model.callbacks.wants(Callback.WAIT);
  }
}
