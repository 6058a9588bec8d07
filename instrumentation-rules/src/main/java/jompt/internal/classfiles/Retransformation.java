package jompt.internal.classfiles;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has the JVM run its transformers again on classes that are loaded. */
public final class Retransformation {
  private Retransformation() {}

  /**
   * Retransforms all that it can, and returns why each of the others was refused. The JVM refuses a
   * whole batch for one class, so a refused batch is halved until that is found.
   */
  public static Map<Class<?>, Throwable> of(
      Instrumentation instrumentation, List<Class<?>> classes) {
    classes.forEach(Retransformation::link);
    Map<Class<?>, Throwable> refusals = new HashMap<>();
    try {
      instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refusal) {
      if (classes.size() == 1) {
        refusals.put(classes.get(0), refusal);
      } else if (!classes.isEmpty()) {
        refusals.putAll(of(instrumentation, classes.subList(0, classes.size() / 2)));
        refusals.putAll(of(instrumentation, classes.subList(classes.size() / 2, classes.size())));
      }
    }
    return refusals;
  }

  /**
   * If another thread links a class while the JVM copies its code for the transformers, the copy is
   * corrupt and the JVM crashes (JDK-8277444). Asking for the fields links it now, and runs no
   * initializer.
   */
  private static void link(Class<?> type) {
    try {
      var unused = type.getFields();
    } catch (LinkageError | RuntimeException ofTheClassOrAField) {
      // Either it is linked by now, or it never will be.
    }
  }
}
