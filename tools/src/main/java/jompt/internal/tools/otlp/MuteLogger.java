package jompt.internal.tools.otlp;

/**
 * Stands in the jar for {@code java.util.logging.Logger} in the OpenTelemetry code that Micrometer
 * carries. The real one would fix the log manager before the application has chosen its own.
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

  public static MuteLogger getLogger(String name) {
    return new MuteLogger();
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
