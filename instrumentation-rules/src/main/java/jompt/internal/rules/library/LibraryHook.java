package jompt.internal.rules.library;

import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/**
 * What one place in a library tells the model. It is given the operands at which its paths start.
 */
public abstract class LibraryHook {
  /** The token of a hook that has nothing else to pass on. */
  static final Object ENTERED = new Object();

  final Statement.Role role;
  int id;

  private final Timing timing;
  private final @Nullable FieldPath toSubject;
  private final @Nullable FieldPath toItem;

  /** When a hook acts. */
  public enum Timing {
    BEFORE,
    AROUND,
    BEFORE_AND_ON_THROW,
    ON_RETURN,
    ON_TRUE,
    ON_THROW
  }

  /** What every hook is made from. */
  public record Plan(
      Statement.Role role,
      Timing timing,
      @Nullable FieldPath toSubject,
      @Nullable FieldPath toItem) {}

  LibraryHook(Plan plan) {
    role = plan.role();
    timing = plan.timing();
    toSubject = plan.toSubject();
    toItem = plan.toItem();
  }

  public final int id() {
    return id;
  }

  public final boolean needsEnter() {
    return timing == Timing.BEFORE
        || timing == Timing.AROUND
        || timing == Timing.BEFORE_AND_ON_THROW;
  }

  public final boolean needsExitOnReturn() {
    return timing == Timing.AROUND || timing == Timing.ON_RETURN || timing == Timing.ON_TRUE;
  }

  public final boolean needsExitOnThrow() {
    return timing == Timing.AROUND
        || timing == Timing.BEFORE_AND_ON_THROW
        || timing == Timing.ON_THROW;
  }

  /** Returns whether the exit is worth the thread's record. */
  public final boolean actsOnExit(@Nullable Object token, long number) {
    return timing == Timing.ON_TRUE ? number != 0 : token != null || !needsEnter();
  }

  public final @Nullable Object enter(
      ThreadRecord thread, @Nullable Object subject, @Nullable Object item) {
    return begin(thread, follow(toSubject, subject), follow(toItem, item), 0);
  }

  public final void exit(
      ThreadRecord thread,
      @Nullable Object token,
      @Nullable Object subject,
      @Nullable Object item,
      long number,
      @Nullable Throwable thrown) {
    if (token != null) {
      end(thread, token, follow(toItem, item), thrown);
    } else {
      begin(
          thread,
          follow(toSubject, subject),
          thrown != null ? thrown : follow(toItem, item),
          number);
    }
  }

  /** Acts, whenever its timing says. Returns a token if there is something to {@link #end}. */
  abstract @Nullable Object begin(
      ThreadRecord thread, @Nullable Object subject, @Nullable Object item, long number);

  abstract void end(
      ThreadRecord thread, Object token, @Nullable Object item, @Nullable Throwable thrown);

  private static @Nullable Object follow(@Nullable FieldPath path, @Nullable Object operand) {
    return path == null ? null : path.follow(operand);
  }
}
