package jompt.internal.rules;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.ThreadTable;
import jompt.internal.rules.fields.JdkThreads;
import org.jspecify.annotations.Nullable;

/** What every hook starts with. */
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
