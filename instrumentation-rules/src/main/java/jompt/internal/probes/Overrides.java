package jompt.internal.probes;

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

  /** An answer of {@link #mayAskAbout}, and for which threads of which run it holds. */
  private record Verdict(int run, int version, boolean areIdsPlain) {}

  private static volatile Verdict last = new Verdict(0, 0, true);

  private Overrides() {}

  /**
   * Returns whether a thread's {@code ThreadInfo} may be had. Before JDK 19, that calls {@code
   * getId} on the thread, and on the owner of its lock, who may be any other.
   */
  public static boolean mayAskAbout(Thread thread) {
    return Fields.JDK >= 19 || (!OVERRIDES_ID.get(thread.getClass()) && areAllIdsPlain());
  }

  private static boolean areAllIdsPlain() {
    Model model = Running.model();
    Verdict known = last;
    if (model != null && (known.run != model.run || known.version != model.threads.version())) {
      known =
          new Verdict(
              model.run,
              model.threads.version(),
              model.threads.all().stream()
                  .noneMatch(each -> OVERRIDES_ID.get(each.thread.getClass())));
      last = known;
    }
    return model == null || known.areIdsPlain;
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
