package jompt.internal.rules.library;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.tables.ClassMemo;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.internal.rules.library.paths.TypedPath;
import jompt.internal.rules.tasks.TaskWrappers;
import org.jspecify.annotations.Nullable;

/** Sees through the wrappers that libraries put around tasks. */
public final class LibraryWrappers implements Function<Object, @Nullable Object> {
  private final TypedPath[] wrappers;
  private final ClassMemo<FieldPath[]> pathsByClass = new ClassMemo<>(1024);

  private LibraryWrappers(List<TypedPath> wrappers) {
    this.wrappers = wrappers.toArray(new TypedPath[0]);
  }

  /** Replaces all that are known. */
  public static void set(List<TypedPath> all) {
    TaskWrappers.set(all.isEmpty() ? null : new LibraryWrappers(all));
  }

  @Override
  public @Nullable Object apply(Object task) {
    FieldPath[] known = pathsByClass.get(task.getClass());
    for (FieldPath path : known != null ? known : findPaths(task)) {
      Object inner = path.follow(task);
      if (inner != null) {
        return inner;
      }
    }
    return null;
  }

  @DontInline
  private FieldPath[] findPaths(Object task) {
    List<FieldPath> paths = new ArrayList<>();
    for (TypedPath wrapper : wrappers) {
      if (wrapper.type().isInstance(task)) {
        paths.add(wrapper.path());
      }
    }
    return pathsByClass.put(task.getClass(), paths.toArray(new FieldPath[0]));
  }
}
