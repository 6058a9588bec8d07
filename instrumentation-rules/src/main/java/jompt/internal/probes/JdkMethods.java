package jompt.internal.probes;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls the JDK's private methods. Their packages are opened to the agent's loader alone. */
public final class JdkMethods {
  private final Instrumentation instrumentation;

  public JdkMethods(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Returns a method, or null if this JDK has none such. */
  public @Nullable Method find(String className, String name, Class<?>... parameters) {
    try {
      Class<?> owner = Class.forName(className, false, null);
      Method method = owner.getDeclaredMethod(name, parameters);
      Module agent = JdkMethods.class.getModule();
      if (!owner.getModule().isOpen(owner.getPackageName(), agent)) {
        Map<String, Set<Module>> opens = Map.of(owner.getPackageName(), Set.of(agent));
        instrumentation.redefineModule(
            owner.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
      }
      method.setAccessible(true);
      return method;
    } catch (ReflectiveOperationException absentInThisJdk) {
      return null;
    }
  }

  /** Returns a method's result, or null if there is no method or it threw. */
  public static @Nullable Object call(
      @Nullable Method method, @Nullable Object receiver, Object... arguments) {
    try {
      return method == null ? null : method.invoke(receiver, arguments);
    } catch (ReflectiveOperationException failed) {
      return null;
    }
  }
}
