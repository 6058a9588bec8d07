import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sets the network properties in code, at the point that the arguments say, and prints the effect. */
public class ChoosesItsNetwork {
  public static void main(String[] args) throws Exception {
    for (String step : args) {
      switch (step) {
        case "file" -> Files.writeString(Path.of("hosts"), "127.0.0.9 shop.test\n");
        case "socket" -> ServerSocketChannel.open().close();
        default -> System.setProperty(step.split("=")[0], step.split("=")[1]);
      }
    }
    try (ServerSocketChannel unbound = ServerSocketChannel.open(StandardProtocolFamily.INET6)) {
      System.out.println("IPv6 is on");
    } catch (UnsupportedOperationException e) {
      System.out.println("IPv4 only");
    }
    InetAddress loopback = InetAddress.getLoopbackAddress();
    System.out.println(loopback);
    System.out.println(NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses).anyMatch(Inet6Address.class::isInstance));
    if (System.getProperty("jdk.net.hosts.file") != null) {
      System.out.println(InetAddress.getByName("shop.test"));
    }
    System.out.println("done");
    System.in.read();
  }
}
