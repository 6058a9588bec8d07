package jompt.internal.rules.library.paths;

import org.jspecify.annotations.Nullable;

/** A path that is only for the objects of one class, such as a wrapper or a worker. */
public record TypedPath(NamedClass type, FieldPath path) {
  public @Nullable Object follow(Object object) {
    return type.isInstance(object) ? path.follow(object) : null;
  }
}
