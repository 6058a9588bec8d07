package jompt.internal.agent;

import static jompt.internal.agent.JdkInternals.field;
import static jompt.internal.agent.JdkInternals.isInitialized;
import static jompt.internal.agent.JdkInternals.method;
import static jompt.internal.agent.JdkInternals.named;
import static jompt.internal.agent.JdkInternals.set;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.Set;

/** Repeats those parts of the JDK's network start-up that read system properties. */
final class JdkNetwork {
  private static final boolean HAS_RESOLVER_API = Runtime.version().feature() >= 18;

  JdkNetwork(Instrumentation instrumentation) {
    JdkInternals.open(instrumentation, "java.net", "sun.nio.ch", "jdk.internal.loader");
  }

  /** Runs libnet's {@code JNI_OnLoad} again, by loading it into a second list of boot libraries. */
  void reloadLibrary() throws ReflectiveOperationException {
    Class<?> libraries = named("jdk.internal.loader.NativeLibraries");
    Method create =
        method(
            libraries,
            Runtime.version().feature() > 18 ? "newInstance" : "jniNativeLibraries",
            ClassLoader.class);
    Method load = method(libraries, "loadLibrary", String.class);
    // The boot loader's own list must have it first, or its later load would be refused.
    method(named("jdk.internal.loader.BootLoader"), "loadLibrary", String.class)
        .invoke(null, "net");
    String file = File.separator + System.mapLibraryName("net");
    Set<?> loaded = (Set<?>) field(libraries, "loadedLibraryNames").get(null);
    synchronized (loaded) {
      loaded.removeIf(name -> name.toString().endsWith(file));
    }
    load.invoke(create.invoke(null, (Object) null), "net");
    Class<?> net = named("sun.nio.ch.Net");
    if (!isInitialized(net)) {
      return;
    }
    if (has(net, "checkedIPv6")) {
      set(net, "checkedIPv6", false);
    } else {
      set(net, "IPV6_AVAILABLE", method(net, "isIPv6Available0").invoke(null));
    }
  }

  /** Does what the initializer of {@link InetAddress} does. */
  void resetAddresses() throws ReflectiveOperationException {
    Class<?> type = InetAddress.class;
    if (!isInitialized(type)) {
      return;
    }
    String order = System.getProperty("java.net.preferIPv6Addresses");
    if (!HAS_RESOLVER_API) {
      String constant =
          "true".equalsIgnoreCase(order)
              ? "IPV6"
              : "system".equalsIgnoreCase(order) ? "SYSTEM" : "IPV4";
      set(type, "preferIPv6Address", field(type, "PREFER_" + constant + "_VALUE").get(null));
      set(type, "impl", method(named("java.net.InetAddressImplFactory"), "create").invoke(null));
      set(type, "nameService", method(type, "createNameService").invoke(null));
      return;
    }
    boolean hasIPv6 = (Boolean) method(type, "isIPv6Supported").invoke(null);
    Constructor<?> impl =
        named(hasIPv6 ? "java.net.Inet6AddressImpl" : "java.net.Inet4AddressImpl")
            .getDeclaredConstructor();
    impl.setAccessible(true);
    set(type, "PREFER_IPV4_STACK_VALUE", System.getProperty("java.net.preferIPv4Stack"));
    set(type, "PREFER_IPV6_ADDRESSES_VALUE", order);
    set(type, "HOSTS_FILE_NAME", System.getProperty("jdk.net.hosts.file"));
    set(type, "impl", impl.newInstance());
    set(
        type,
        "PLATFORM_LOOKUP_POLICY",
        method(type, "initializePlatformLookupPolicy").invoke(null));
    set(type, "BUILTIN_RESOLVER", method(type, "createBuiltinInetAddressResolver").invoke(null));
    set(type, "resolver", null);
  }

  private static boolean has(Class<?> owner, String field) {
    return Arrays.stream(owner.getDeclaredFields()).anyMatch(each -> each.getName().equals(field));
  }
}
