package jompt.internal.rules.fields;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * A private instance field of a JDK class, whose type is checked before each read. One that this
 * JDK lacks is in no object, and reading it throws: a default value could turn into a false proof.
 * It is a record so that the JIT takes its parts for constants.
 */
public record PrivateField(String name, @Nullable Class<?> owner, Class<?> type, long offset) {
  public static PrivateField of(String className, String fieldName) {
    String name = className + "." + fieldName;
    Field field = declared(className, fieldName);
    return field == null || Modifier.isStatic(field.getModifiers())
        ? new PrivateField(name, null, void.class, -1)
        : new PrivateField(
            name,
            field.getDeclaringClass(),
            field.getType(),
            Fields.MEMORY.objectFieldOffset(field));
  }

  /** Returns a field of a class in {@code java.util.concurrent} or below. */
  public static PrivateField concurrent(String className, String fieldName) {
    return of(Fields.CONCURRENT + className, fieldName);
  }

  /** Returns the value of a class's constant {@code int} or {@code long}, or 0 if it has none. */
  public static long constant(String className, String fieldName) {
    Field field = declared(className, fieldName);
    if (field == null || !Modifier.isStatic(field.getModifiers())) {
      return 0;
    }
    Object base = Fields.MEMORY.staticFieldBase(field);
    long offset = Fields.MEMORY.staticFieldOffset(field);
    return field.getType() == long.class
        ? Fields.MEMORY.getLong(base, offset)
        : field.getType() == int.class ? Fields.MEMORY.getInt(base, offset) : 0;
  }

  private static @Nullable Field declared(String className, String fieldName) {
    Class<?> type = Fields.optionalClass(className);
    try {
      return type == null ? null : type.getDeclaredField(fieldName);
    } catch (NoSuchFieldException absentInThisJdk) {
      return null;
    }
  }

  /** Returns whether this JDK has the field. */
  public boolean exists() {
    return owner != null;
  }

  public boolean isIn(@Nullable Object object) {
    return owner != null && owner.isInstance(object);
  }

  public @Nullable Object get(Object object) {
    check(object, !type.isPrimitive());
    return Fields.MEMORY.getReferenceVolatile(object, offset);
  }

  /** Reads the field if the object has it, and otherwise returns null. */
  public @Nullable Object find(@Nullable Object object) {
    return object != null && isIn(object) ? get(object) : null;
  }

  /** Reads a field that is an {@code int} or a {@code long}. */
  public long number(Object object) {
    check(object, type == int.class || type == long.class);
    return type == int.class
        ? Fields.MEMORY.getIntVolatile(object, offset)
        : Fields.MEMORY.getLongVolatile(object, offset);
  }

  public boolean flag(Object object) {
    check(object, type == boolean.class);
    return Fields.MEMORY.getBooleanVolatile(object, offset);
  }

  /**
   * Gives one object's field the value of another's. Both must be the agent's to change or read.
   */
  public void copy(Object from, Object to) {
    check(to, type == int.class || !type.isPrimitive());
    if (type == int.class) {
      Fields.MEMORY.putInt(to, offset, (int) number(from));
    } else {
      Fields.MEMORY.putReference(to, offset, get(from));
    }
  }

  private void check(Object object, boolean isOfType) {
    if (!isOfType || !isIn(object)) {
      throw new IllegalStateException(name + " is not as expected in Java " + Runtime.version());
    }
  }
}
