package jompt.internal.tools.metrics;

import io.micrometer.common.util.internal.logging.InternalLoggerFactory;
import io.micrometer.common.util.internal.logging.JdkLoggerFactory;

/**
 * Stands in the jar for {@code java.util.logging.Logger} in Micrometer, and in the OpenTelemetry
 * code that it carries. The real one would fix the log manager before the application has chosen
 * its own.
 */
public final class MuteLogger {
  /** Stands for {@code java.util.logging.Level}. */
  public enum Severity {
    FINEST,
    FINER,
    FINE,
    CONFIG,
    INFO,
    WARNING,
    SEVERE
  }

  private MuteLogger() {}

  /**
   * Keeps Micrometer from looking for another logger. Call it before any other use of Micrometer.
   */
  public static void install() {
    InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
  }

  public static MuteLogger getLogger(String name) {
    return new MuteLogger();
  }

  public String getName() {
    return "jompt";
  }

  public boolean isLoggable(Severity severity) {
    return false;
  }

  public void log(Severity severity, String message) {}

  public void log(Severity severity, String message, Throwable cause) {}

  public void fine(String message) {}

  public void info(String message) {}

  public void warning(String message) {}
}
