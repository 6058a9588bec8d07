package jompt.internal.rules.tasks;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sees through the wrappers that libraries put around the application's functions. */
public final class TaskWrappers {
  private static volatile @Nullable Function<Object, @Nullable Object> unwrapper;

  private TaskWrappers() {}

  /** Takes what returns the task inside a wrapper, or null for any other object. Hooks call it. */
  public static void set(@Nullable Function<Object, @Nullable Object> innerOf) {
    unwrapper = innerOf;
  }

  static @Nullable Object innerOf(Object task) {
    Function<Object, @Nullable Object> known = unwrapper;
    return known == null ? null : known.apply(task);
  }
}
