package jompt.internal.inspection;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;
import jompt.ompt.Frames;
import org.jspecify.annotations.Nullable;

/** Reads how near the JVM is to its exit, and what would happen on a signal. */
final class JvmExit {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final @Nullable Field RUNNING_HOOK =
      staticField("java.lang.Shutdown", "currentRunningHook", int.class);
  private static final @Nullable Field HOOKS =
      staticField("java.lang.ApplicationShutdownHooks", "hooks", IdentityHashMap.class);
  private static final @Nullable Field HANDLERS =
      staticField("jdk.internal.misc.Signal", "handlers", Map.class);

  private JvmExit() {}

  private static @Nullable Field staticField(String className, String name, Class<?> type) {
    try {
      Field field = Class.forName(className, true, null).getDeclaredField(name);
      return Modifier.isStatic(field.getModifiers()) && type.isAssignableFrom(field.getType())
          ? field
          : null;
    } catch (ReflectiveOperationException absentInThisJdk) {
      return null;
    }
  }

  /** Returns whether the shutdown hooks are being run. */
  static boolean isUnderWay() {
    return RUNNING_HOOK != null
        && UNSAFE.getIntVolatile(
                UNSAFE.staticFieldBase(RUNNING_HOOK), UNSAFE.staticFieldOffset(RUNNING_HOOK))
            >= 0;
  }

  /** Returns whether a signal would run code of the application's, in a hook or in a handler. */
  static boolean handlesSignals() {
    try {
      return valuesOf(HOOKS)
              .anyMatch(
                  hook ->
                      hook instanceof Thread thread
                          && Frames.ownerOf(JvmThreads.bodyOf(thread).getClass())
                              != Frames.Owner.RUNTIME)
          || valuesOf(HANDLERS)
              .anyMatch(handler -> handler.getClass().getName().startsWith("sun.misc."));
    } catch (ConcurrentModificationException oneIsBeingAdded) {
      return true;
    }
  }

  private static Stream<?> valuesOf(@Nullable Field field) {
    return field != null
            && UNSAFE.getReferenceVolatile(
                    UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field))
                instanceof Map<?, ?> map
        ? map.values().stream()
        : Stream.empty();
  }

  /** Returns whether a thread has begun the shutdown, or waits its turn to. */
  static boolean isExiting(CallStack stack) {
    return stack.has("java.lang.Shutdown", "exit") || stack.has("java.lang.Shutdown", "shutdown");
  }
}
