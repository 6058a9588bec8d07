package jompt.internal.bridge;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the agent from any copy of the API. The agent's copy is in the boot loader. An application
 * has one of its own if it used the API before an attach, or if its loader looks at its own jars
 * first, as a WAR's does.
 *
 * <p>No signature here names a type of the API: the caller may have another copy of it than this
 * class.
 */
public final class RunningApi {
  private RunningApi() {}

  /** Returns the running agent as the caller's {@code Ompt}, or null. */
  public static <T> @Nullable T ompt(Class<T> ompt) {
    if (ompt.getClassLoader() == null) {
      return ompt.cast(RunningAgent.ompt());
    }
    Object running = ask(RunningAgent.class, "ompt", ompt);
    return running == null ? null : ompt.cast(new RunningCopy().convert(running, ompt));
  }

  /** Returns what a holder such as {@link RunningMetrics} reads, as the caller's type. */
  public static <T> List<T> readAll(Class<?> holder, Class<T> element) {
    List<T> converted = new ArrayList<>();
    if (ask(holder, "read", element) instanceof List<?> all) {
      RunningCopy copy = new RunningCopy();
      all.forEach(each -> converted.add(element.cast(copy.convert(each, element))));
    }
    return List.copyOf(converted);
  }

  /** Calls a static method on the boot loader's copy of a class, or else on ours. */
  private static @Nullable Object ask(Class<?> ours, String method, Class<?> wanted) {
    Class<?> holder;
    try {
      holder = Class.forName(ours.getName(), false, null);
    } catch (ClassNotFoundException | SecurityException noAgent) {
      RunningCopy.loadWhole(wanted);
      holder = ours;
    }
    try {
      return holder.getMethod(method).invoke(null);
    } catch (InvocationTargetException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(failure.getCause());
    } catch (ReflectiveOperationException | LinkageError stillAttaching) {
      return null;
    }
  }
}
