package jompt.internal.rules.library.paths;

import java.lang.reflect.Array;
import jompt.internal.rules.fields.Fields;
import org.jspecify.annotations.Nullable;

/** One step of a path: a cast, or the read of a field whose type the class file has shown. */
public final class PathStep {
  /** What reading a number gives where the path leads nowhere. */
  static final long MISSING = Long.MIN_VALUE;

  private static final long UNRESOLVED = -2;

  /** Whether the field is an array, and the path goes on from each element. */
  final boolean spreads;

  private final NamedClass owner;
  private final @Nullable String field;
  private final char type;
  private volatile long offset = UNRESOLVED;

  private PathStep(String owner, @Nullable String field, char type, boolean spreads) {
    this.owner = new NamedClass(owner, null);
    this.field = field;
    this.type = type;
    this.spreads = spreads;
  }

  public static PathStep cast(String className) {
    return new PathStep(className, null, 'L', false);
  }

  public static PathStep field(String owner, String field, String descriptor, boolean spreads) {
    return new PathStep(owner, field, descriptor.charAt(0), spreads);
  }

  @Nullable Object reference(Object object) {
    if (field == null) {
      return owner.isInstance(object) ? object : null;
    }
    long at = type == 'L' || type == '[' ? offsetIn(object, field) : -1;
    return at < 0 ? null : Fields.MEMORY.getReferenceVolatile(object, at);
  }

  long number(Object object) {
    if (field == null || type == 'L' || type == '[') {
      Object value = reference(object);
      return value == null ? 0 : type == '[' ? Array.getLength(value) : 1;
    }
    long at = offsetIn(object, field);
    if (at < 0) {
      return MISSING;
    }
    return switch (type) {
      case 'J' -> Fields.MEMORY.getLongVolatile(object, at);
      case 'I' -> Fields.MEMORY.getIntVolatile(object, at);
      case 'S' -> Fields.MEMORY.getShortVolatile(object, at);
      case 'B', 'Z' -> Fields.MEMORY.getByteVolatile(object, at);
      default -> MISSING;
    };
  }

  private long offsetIn(Object object, String name) {
    Class<?> declarer = owner.of(object);
    if (declarer == null) {
      return -1;
    }
    long known = offset;
    if (known == UNRESOLVED) {
      known = Fields.optionalOffset(declarer, name);
      offset = known;
    }
    return known;
  }
}
