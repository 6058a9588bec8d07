// deps: org.eclipse.jetty:jetty-server:12.1.15
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

/** Jetty and as many clients as the argument says, until a line of input. Prints how they fared. */
public class JettyForAttach {
  static final AtomicLong ANSWERED = new AtomicLong();
  static final AtomicLong LOST = new AtomicLong();
  static volatile boolean isOver;

  public static void main(String[] args) throws Exception {
    Server server = new Server();
    ServerConnector connector = new ServerConnector(server, 1, 1);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.setHandler(new Handler.Abstract() {
      @Override
      public boolean handle(Request request, Response response, Callback callback) {
        Content.Sink.write(response, true, request.getHttpURI().getPath(), callback);
        return true;
      }
    });
    server.start();
    ExecutorService clients = Executors.newCachedThreadPool();
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      clients.submit(() -> call(connector.getLocalPort()));
    }
    System.out.println("serving");
    System.in.read();
    isOver = true;
    clients.shutdown();
    boolean haveEnded = clients.awaitTermination(30, TimeUnit.SECONDS);
    server.stop();
    System.out.println("ended=" + haveEnded + " lost=" + LOST + " answered=" + ANSWERED);
  }

  static Void call(int port) throws InterruptedException {
    for (long number = 0; !isOver; number++) {
      try {
        URLConnection connection =
            URI.create("http://127.0.0.1:" + port + "/" + number).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(20_000);
        try (InputStream in = connection.getInputStream()) {
          (new String(in.readAllBytes()).equals("/" + number) ? ANSWERED : LOST).incrementAndGet();
        }
      } catch (Exception | Error failure) {
        failure.printStackTrace();
        LOST.incrementAndGet();
      }
      Thread.sleep(2);
    }
    return null;
  }
}
