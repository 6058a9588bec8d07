package jompt.internal.tools.metrics;

import io.micrometer.common.util.internal.logging.InternalLogger;
import io.micrometer.common.util.internal.logging.InternalLoggerFactory;
import java.lang.reflect.Proxy;

/**
 * Keeps our copy of Micrometer from starting {@code java.util.logging}, which would fix the log
 * manager before the application has chosen its own.
 */
public final class SilentLoggers extends InternalLoggerFactory {
  /** Call before any other use of Micrometer. */
  public static void install() {
    setDefaultFactory(new SilentLoggers());
  }

  @Override
  protected InternalLogger newInstance(String name) {
    return (InternalLogger)
        Proxy.newProxyInstance(
            InternalLogger.class.getClassLoader(),
            new Class<?>[] {InternalLogger.class},
            (logger, method, arguments) -> method.getReturnType() == boolean.class ? false : null);
  }
}
