import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Limits cached buffers and asks for fuller exceptions in code, once it has read a line. */
public class ChoosesItsNioSettings {
  static final int LARGE = 8 << 20;

  public static void main(String[] args) throws Exception {
    System.out.println("started");
    System.in.read();
    System.setProperty("jdk.nio.maxCachedBufferSize", "65536");
    System.setProperty("jdk.includeInExceptions", "hostInfo");

    try (FileChannel file =
        FileChannel.open(Path.of("large"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      file.write(ByteBuffer.allocate(LARGE));
    }
    long kept =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
    System.out.println("keeps a large buffer: " + (kept >= LARGE));

    // On JDK 25, no pool counts these buffers.
    Field limit = Class.forName("sun.nio.ch.Util").getDeclaredField("MAX_CACHED_BUFFER_SIZE");
    limit.setAccessible(true);
    System.out.println("limit: " + limit.get(null));

    // A socket that is bound but does not listen refuses, and keeps its port from others.
    try (Socket deaf = new Socket();
        Socket client = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      client.connect(deaf.getLocalSocketAddress());
    } catch (IOException refused) {
      System.out.println("names the address: " + refused.getMessage().contains("127.0.0.1"));
    }
  }
}
