import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URL;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;

/**
 * Runs 5 tasks of at least 20 ms, and says if anything uses its proxies or URL handlers. When its
 * input closes, it chooses its log manager and runs 2 more.
 */
public class Guarded {
  public static class OwnLogManager extends LogManager {}

  public static void main(String[] args) throws Exception {
    ProxySelector.setDefault(new ProxySelector() {
      @Override public List<Proxy> select(URI uri) {
        System.out.println("disturbed by a proxy look-up");
        return List.of(Proxy.NO_PROXY);
      }

      @Override public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
    });
    URL.setURLStreamHandlerFactory(protocol -> {
      if (protocol.startsWith("http")) System.out.println("disturbed by a URL");
      return null;
    });
    ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "mail-1"));
    run(pool, 5);
    System.out.println("ready");
    System.in.read();
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println("ownLogManager=" + (LogManager.getLogManager() instanceof OwnLogManager));
    run(pool, 2);
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }

  static void run(ExecutorService pool, int tasks) throws Exception {
    for (int i = 0; i < tasks; i++) {
      pool.submit(() -> { Thread.sleep(20); return null; }).get();
    }
  }
}
