package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Reflection on the private parts of {@code java.base}. */
final class JdkInternals {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private JdkInternals() {}

  /** Opens packages to the agent's own loader, and to no other. */
  static void open(Instrumentation instrumentation, String... packages) {
    Map<String, Set<Module>> opens = new HashMap<>();
    for (String name : packages) {
      opens.put(name, Set.of(JdkInternals.class.getModule()));
    }
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
  }

  static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Sets a static field, which may be final, after checking its type. */
  static void set(Class<?> owner, String name, @Nullable Object value)
      throws ReflectiveOperationException {
    Field field = field(owner, name);
    Class<?> type = field.getType();
    Object base = UNSAFE.staticFieldBase(field);
    long offset = UNSAFE.staticFieldOffset(field);
    if (type == boolean.class && value instanceof Boolean flag) {
      UNSAFE.putBooleanVolatile(base, offset, flag);
    } else if (type == int.class && value instanceof Integer number) {
      UNSAFE.putIntVolatile(base, offset, number);
    } else if (type == long.class && value instanceof Long number) {
      UNSAFE.putLongVolatile(base, offset, number);
    } else if (!type.isPrimitive() && (value == null || type.isInstance(value))) {
      UNSAFE.putReferenceVolatile(base, offset, value);
    } else {
      throw new NoSuchFieldException(name + " is a " + type.getName());
    }
  }

  static boolean isInitialized(Class<?> type) {
    return !UNSAFE.shouldBeInitialized(type);
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = owner.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** Returns a class without initializing it. */
  static Class<?> named(String name) throws ClassNotFoundException {
    return Class.forName(name, false, null);
  }
}
