package jompt.internal.probes;

import java.util.List;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.rules.fields.Fields;

/** Tells where asking the JDK about a thread or a class would run the application's code. */
public final class Overrides {
  private static final ClassValue<Boolean> OVERRIDES_ID =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return !ClassOwners.isJdk(type)
                && canReflectOn(type)
                && type.getMethod("getId").getDeclaringClass() != Thread.class;
          } catch (NoSuchMethodException | LinkageError notKnown) {
            return false;
          }
        }
      };

  private static volatile boolean isIdOverridden;

  /** The model and the version of its threads. Each run of the agent counts versions anew. */
  private static volatile long lookedAt = -1;

  private Overrides() {}

  /**
   * Returns whether a thread's {@code ThreadInfo} may be had. Before JDK 19, that calls {@code
   * getId} on the thread, and on the owner of its lock, who may be any other. So once one thread
   * has overridden it, the answer is no for all.
   */
  public static boolean mayAskAbout(Thread thread) {
    if (Fields.JDK >= 19) {
      return true;
    }
    Model model = Running.model();
    if (model != null) {
      long current = ((long) System.identityHashCode(model) << 32) + model.threads.version();
      if (lookedAt != current) {
        lookAt(model.threads.all().stream().map(each -> each.thread).toList());
        lookedAt = current;
      }
    }
    lookAt(List.of(thread));
    return !isIdOverridden;
  }

  /** Takes threads into account that the model may not know. */
  public static void lookAt(List<Thread> threads) {
    for (int i = 0; Fields.JDK < 19 && !isIdOverridden && i < threads.size(); i++) {
      if (OVERRIDES_ID.get(threads.get(i).getClass())) {
        isIdOverridden = true;
      }
    }
  }

  /**
   * Listing members loads their types, which would run a class loader of the application's. A
   * lambda's are loaded.
   */
  public static boolean canReflectOn(Class<?> type) {
    for (ClassLoader loader = type.getClassLoader();
        loader != null && !type.isHidden();
        loader = loader.getParent()) {
      if (!ClassOwners.isJdk(loader.getClass())) {
        return false;
      }
    }
    return true;
  }
}
