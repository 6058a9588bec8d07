package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import jompt.internal.rules.threads.NetworkSettingsRule;
import org.jspecify.annotations.Nullable;

/**
 * Lets an application choose IPv4, the order of addresses or a hosts file in its own code.
 *
 * <p>The JDK reads those properties once, at the first socket or file channel, and the agent opens
 * some before {@code main}. So at the application's own first use, if it has changed them, the JDK
 * is made to read them again. Like the class initializers that this stands in for, it holds up
 * other threads meanwhile. With unchanged properties, nothing is touched.
 */
final class NetworkSettings implements NetworkSettingsRule.Listener {
  private static final List<String> PROPERTIES =
      List.of("java.net.preferIPv4Stack", "java.net.preferIPv6Addresses", "jdk.net.hosts.file");

  private final Instrumentation instrumentation;
  private final List<@Nullable String> atStart = read();
  private volatile boolean isLibrarySettled;

  private NetworkSettings(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Call before {@code main}, and before the agent opens anything. */
  static void keepOpen(Instrumentation instrumentation) throws ClassNotFoundException {
    if (!JdkInternals.isInitialized(InetAddress.class)) {
      NetworkSettings settings = new NetworkSettings(instrumentation);
      settings.isLibrarySettled =
          JdkInternals.isInitialized(JdkInternals.named("sun.nio.ch.IOUtil"));
      NetworkSettingsRule.listener = settings;
    }
  }

  /** Call when the hooks go: the application's first use could then pass unseen. */
  static void settle() {
    NetworkSettingsRule.listener = null;
  }

  @Override
  public void usesLibrary() {
    if (!isLibrarySettled) {
      settleFor(false);
    }
  }

  @Override
  public void usesAddresses() {
    settleFor(true);
  }

  private synchronized void settleFor(boolean addresses) {
    try {
      if (NetworkSettingsRule.listener != null && !atStart.equals(read())) {
        Privileged.run(() -> readAgain(addresses));
      }
    } catch (SecurityException mayNotReadThem) {
      // Then it could not have set them either.
    } finally {
      isLibrarySettled = true;
      if (addresses) {
        settle();
      }
    }
  }

  private void readAgain(boolean addresses) {
    try {
      JdkNetwork network = new JdkNetwork(instrumentation);
      if (!isLibrarySettled) {
        network.reloadLibrary();
      }
      if (addresses) {
        network.resetAddresses();
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError unknownJdk) {
      Console.say(
          "on this JDK, set "
              + String.join(", ", PROPERTIES)
              + " with -D and not in code: "
              + unknownJdk);
    }
  }

  private static List<@Nullable String> read() {
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 0; i < PROPERTIES.size(); i++) {
      values.add(System.getProperty(PROPERTIES.get(i)));
    }
    return values;
  }
}
