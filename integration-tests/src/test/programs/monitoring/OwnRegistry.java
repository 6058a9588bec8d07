// deps: io.micrometer:micrometer-registry-prometheus:1.16.5
import com.sun.net.httpserver.HttpServer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import jompt.micrometer.JomptMeters;
import jompt.ompt.Ompt;

/**
 * Serves its own registry, with the binder. Then it runs the main class args[0]; or, with no
 * argument, it waits for a line and asks the agent what a thread waits for.
 */
public class OwnRegistry {
  public static void main(String[] args) throws Exception {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new JomptMeters().bindTo(registry);
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/metrics", exchange -> {
      try (exchange) {
        byte[] body = registry.scrape().getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(body);
      }
    });
    server.start();
    System.out.println("found=" + Ompt.find().isPresent() + " port=" + server.getAddress().getPort() + " up");
    if (args.length > 0) {
      Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[] {args[1]});
    }

    System.in.read();
    Ompt ompt = Ompt.find().orElseThrow();
    CountDownLatch never = new CountDownLatch(1);
    Thread waiter = new Thread(() -> {
      try {
        never.await();
      } catch (InterruptedException unexpected) {
        throw new IllegalStateException(unexpected);
      }
    }, "waiter");
    waiter.start();
    while (!ompt.isWaitingOn(waiter, never)) Thread.sleep(20);
    System.out.println("state=" + ompt.getState(waiter).state().omptName()
        + " sameId=" + (ompt.getState(waiter).waitId().value() == ompt.waitIdOf(never).value())
        + " counted=" + ompt.statistics().pools().stream().anyMatch(pool -> pool.name().equals("waiter"))
        + " asked");
  }
}
