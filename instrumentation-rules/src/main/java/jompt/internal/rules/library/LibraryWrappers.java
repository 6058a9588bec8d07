package jompt.internal.rules.library;

import java.util.List;
import java.util.function.Function;
import jompt.internal.rules.library.paths.TypedPath;
import jompt.internal.rules.tasks.TaskWrappers;
import org.jspecify.annotations.Nullable;

/** Sees through the wrappers that libraries put around tasks. */
public final class LibraryWrappers implements Function<Object, @Nullable Object> {
  private final TypedPath[] wrappers;

  private LibraryWrappers(List<TypedPath> wrappers) {
    this.wrappers = wrappers.toArray(new TypedPath[0]);
  }

  /** Replaces all that are known. */
  public static void set(List<TypedPath> all) {
    TaskWrappers.set(all.isEmpty() ? null : new LibraryWrappers(all));
  }

  @Override
  public @Nullable Object apply(Object task) {
    for (TypedPath wrapper : wrappers) {
      Object inner = wrapper.follow(task);
      if (inner != null) {
        return inner;
      }
    }
    return null;
  }
}
