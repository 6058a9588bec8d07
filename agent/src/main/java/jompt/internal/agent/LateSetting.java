package jompt.internal.agent;

import static jompt.internal.agent.JdkInternals.isInitialized;
import static jompt.internal.agent.JdkInternals.method;
import static jompt.internal.agent.JdkInternals.named;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.security.Security;
import java.util.List;
import java.util.Objects;
import jompt.internal.classfiles.Retransformation;
import jompt.internal.rules.threads.LateSettingsRule;
import org.jspecify.annotations.Nullable;

/**
 * A property that the JDK reads once, and that the agent makes it read before the application could
 * set it in code. As with {@link NetworkSettings}, the JDK is made to read it again at the
 * application's own first use, if it has changed.
 */
final class LateSetting implements Runnable {
  private static final String PROCESS = "java.lang.ProcessImpl";
  private static final String BUFFERS = "sun.nio.ch.Util";
  private static final String SECURITY_PROPERTIES = "sun.security.util.SecurityProperties";

  private interface Reading {
    void repeat(Instrumentation instrumentation) throws ReflectiveOperationException;
  }

  private final Instrumentation instrumentation;
  private final String property;
  private final Reading reading;
  private final @Nullable String atStart;
  private volatile boolean isSettled;

  private LateSetting(Instrumentation instrumentation, String property, Reading reading) {
    this.instrumentation = instrumentation;
    this.property = property;
    this.reading = reading;
    atStart = System.getProperty(property);
  }

  /** Call before {@code main}, and before the agent opens anything. */
  static void keepAllOpen(Instrumentation instrumentation) throws ClassNotFoundException {
    // The agent's port, its clocks and its control socket each cause this reading.
    if (!isInitialized(Security.class)) {
      LateSettingsRule.ofSecurity =
          new LateSetting(instrumentation, "java.security.properties", LateSetting::readSecurity);
    }
    // The agent's sockets and files cause these two.
    if (!isInitialized(named(BUFFERS))) {
      LateSettingsRule.ofBuffers =
          new LateSetting(instrumentation, "jdk.nio.maxCachedBufferSize", LateSetting::readBuffers);
    }
    if (!isInitialized(named(SECURITY_PROPERTIES))) {
      LateSettingsRule.ofExceptions =
          new LateSetting(instrumentation, "jdk.includeInExceptions", LateSetting::readExceptions);
    }
    // On newer JDKs, looking for options in the environment has caused this one.
    if (isInitialized(named(PROCESS))) {
      LateSettingsRule.ofProcesses =
          new LateSetting(
              instrumentation, "jdk.lang.Process.launchMechanism", LateSetting::readLaunching);
    }
  }

  /** Call when the hooks go: the application's first use could then pass unseen. */
  static void settleAll() {
    LateSettingsRule.ofSecurity = null;
    LateSettingsRule.ofProcesses = null;
    LateSettingsRule.ofBuffers = null;
    LateSettingsRule.ofExceptions = null;
  }

  @Override
  public void run() {
    if (!isSettled) {
      Privileged.run(this::settle);
    }
  }

  private synchronized void settle() {
    try {
      if (!isSettled && !Objects.equals(atStart, System.getProperty(property))) {
        reading.repeat(instrumentation);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
      Console.say(
          "the application has set "
              + property
              + " in code, and that has no effect: "
              + Objects.requireNonNullElse(failure.getCause(), failure));
    } finally {
      isSettled = true;
    }
  }

  private static void readSecurity(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    JdkInternals.open(instrumentation, "java.security", "sun.security.jca");
    method(Security.class, "initialize").invoke(null);
    Class<?> providers = named("sun.security.jca.Providers");
    if (isInitialized(providers)) {
      Class<?> list = named("sun.security.jca.ProviderList");
      method(providers, "setSystemProviderList", list)
          .invoke(null, method(list, "fromSecurityProperties").invoke(null));
    }
  }

  private static void readBuffers(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    JdkInternals.open(instrumentation, "sun.nio.ch");
    Class<?> buffers = named(BUFFERS);
    JdkInternals.set(
        buffers, "MAX_CACHED_BUFFER_SIZE", method(buffers, "getMaxCachedBufferSize").invoke(null));
    // Compiled code has the old limit as a constant, and this makes the JVM discard that code.
    Retransformation.of(instrumentation, List.of(buffers));
  }

  private static void readExceptions(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    JdkInternals.open(instrumentation, "sun.security.util", "sun.net.util", "jdk.internal.util");
    Class<?> properties = named(SECURITY_PROPERTIES);
    Method isIncluded = method(properties, "includedInExceptions", String.class);
    JdkInternals.set(properties, "INCLUDE_JAR_NAME_IN_EXCEPTIONS", isIncluded.invoke(null, "jar"));
    if (Runtime.version().feature() >= 25) {
      JdkInternals.set(named("jdk.internal.util.Exceptions"), "initialized", false);
    } else {
      JdkInternals.set(
          named("sun.net.util.SocketExceptions"),
          "enhancedExceptionText",
          isIncluded.invoke(null, "hostInfo"));
    }
  }

  private static void readLaunching(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    JdkInternals.open(instrumentation, "java.lang");
    Class<?> process = named(PROCESS);
    JdkInternals.set(process, "launchMechanism", method(process, "launchMechanism").invoke(null));
  }
}
