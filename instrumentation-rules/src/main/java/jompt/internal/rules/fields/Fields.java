package jompt.internal.rules.fields;

import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Finds classes and fields without initializing anything. */
public final class Fields {
  public static final Unsafe MEMORY = Unsafe.getUnsafe();
  public static final int JDK = Runtime.version().feature();

  /**
   * A later JDK may flatten the fields of value classes, and reading one as a reference crashes.
   */
  public static final boolean IS_LAYOUT_TESTED = Runtime.version().feature() <= 25;

  /** What to tell the user where it is not. */
  public static final String UNTESTED_LAYOUT =
      "On a JDK newer than 25 the doctor does not look inside the application's objects, so it sees less of what tasks refer to.";

  public static final String CONCURRENT = "java.util.concurrent.";

  private Fields() {}

  public static @Nullable Class<?> optionalClass(String name) {
    try {
      return Class.forName(name, false, null);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  public static Class<?> requiredClass(String name) {
    Class<?> type = optionalClass(name);
    if (type == null) {
      throw new NoClassDefFoundError(name);
    }
    return type;
  }

  /** Returns the offset of a field that a class declares. */
  public static long offset(Class<?> type, String field) {
    long offset = optionalOffset(type, field);
    if (offset < 0) {
      throw new NoSuchFieldError(type.getName() + "." + field);
    }
    return offset;
  }

  /** Returns the offset of a field, or -1. */
  public static long optionalOffset(@Nullable Class<?> type, String field) {
    try {
      return type == null ? -1 : MEMORY.objectFieldOffset(type, field);
    } catch (InternalError absent) {
      return -1;
    }
  }
}
