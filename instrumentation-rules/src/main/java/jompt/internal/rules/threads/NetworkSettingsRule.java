package jompt.internal.rules.threads;

import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Tells the agent when the application first does what would have made the JDK read its network
 * properties, had the agent's own sockets and files not done so earlier.
 */
@Rule(name = "network_settings", target = "java.net.InetAddress")
public final class NetworkSettingsRule {
  /** Who is told, or null once there is nothing left to tell. */
  public static volatile @Nullable Listener listener;

  /** Hears of the application's uses. */
  public interface Listener {
    /** The JDK would load its native network library here. */
    void usesLibrary();

    /** It would also decide here how to resolve names. */
    void usesAddresses();
  }

  private NetworkSettingsRule() {}

  @Before(in = "sun.nio.ch.FileChannelImpl", method = "open")
  public static void opensChannel(ThreadRecord thread) {
    Listener told = listener;
    if (told != null) {
      told.usesLibrary();
    }
  }

  @Before(
      method = {
        "getAllByName",
        "getByAddress",
        "getLoopbackAddress",
        "getLocalHost",
        "anyLocalAddress"
      })
  @Before(in = "sun.nio.ch.Net", method = "isIPv6Available")
  @Before(
      in = "java.net.NetworkInterface",
      method = {"getNetworkInterfaces", "networkInterfaces", "getByName", "getByIndex"})
  public static void usesNetwork(ThreadRecord thread) {
    LateSettingsRule.tell(LateSettingsRule.ofExceptions);
    Listener told = listener;
    if (told != null) {
      told.usesAddresses();
    }
  }
}
