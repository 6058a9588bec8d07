package jompt.internal.rules.library.paths;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A class that is known by name until one of its objects is met, so that it is never loaded here
 * and never kept alive.
 */
public final class NamedClass {
  private final String name;
  private final @Nullable WeakReference<ClassLoader> definer;
  private volatile @Nullable WeakReference<Class<?>> found;

  /** With a {@code definer}, only that loader's copy is meant. */
  public NamedClass(String name, @Nullable WeakReference<ClassLoader> definer) {
    this.name = name;
    this.definer = definer;
  }

  /** Returns the class if the object is an instance of it. */
  public @Nullable Class<?> of(Object object) {
    WeakReference<Class<?>> reference = found;
    if (reference == null) {
      return search(object);
    }
    Class<?> type = reference.get();
    return type != null && type.isInstance(object) ? type : null;
  }

  public boolean isInstance(Object object) {
    return of(object) != null;
  }

  private @Nullable Class<?> search(Object object) {
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      if (name.equals(type.getName())
          && (definer == null || definer.refersTo(type.getClassLoader()))) {
        found = new WeakReference<>(type);
        return type;
      }
    }
    return null;
  }
}
