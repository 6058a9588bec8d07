package jompt.internal.inspection;

import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * A private instance field of a JDK class. One that this JDK lacks is in no object, and reading it
 * throws: a default value could turn into a false proof.
 */
final class JdkField {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private final String name;
  private final @Nullable Field field;
  private final long offset;

  private JdkField(String name, @Nullable Field field) {
    this.name = name;
    this.field = field;
    this.offset = field == null ? -1 : UNSAFE.objectFieldOffset(field);
  }

  static JdkField of(String className, String fieldName) {
    String name = className + "." + fieldName;
    try {
      return new JdkField(name, Class.forName(className, false, null).getDeclaredField(fieldName));
    } catch (ReflectiveOperationException absentInThisJdk) {
      return new JdkField(name, null);
    }
  }

  /** Returns a field of a class in {@code java.util.concurrent} or below. */
  static JdkField concurrent(String className, String fieldName) {
    return of("java.util.concurrent." + className, fieldName);
  }

  boolean isIn(@Nullable Object object) {
    return field != null && field.getDeclaringClass().isInstance(object);
  }

  @Nullable Object get(Object object) {
    if (typeIn(object).isPrimitive()) {
      throw misfit();
    }
    return UNSAFE.getReferenceVolatile(object, offset);
  }

  /** Reads the field if the object has it, and otherwise returns null. */
  @Nullable Object find(@Nullable Object object) {
    return object != null && isIn(object) ? get(object) : null;
  }

  /** Reads a field that is an {@code int} or a {@code long}. */
  long number(Object object) {
    Class<?> type = typeIn(object);
    if (type == int.class) {
      return UNSAFE.getIntVolatile(object, offset);
    }
    if (type == long.class) {
      return UNSAFE.getLongVolatile(object, offset);
    }
    throw misfit();
  }

  private Class<?> typeIn(Object object) {
    if (field == null || !isIn(object)) {
      throw misfit();
    }
    return field.getType();
  }

  private IllegalStateException misfit() {
    return new IllegalStateException(name + " is not as expected in Java " + Runtime.version());
  }
}
