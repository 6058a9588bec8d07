package benchmarks.loads;

import benchmarks.programs.Load;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Four clients call a Jetty in their own JVM. */
public final class Requests implements Load {
  private static final String BODY = "hello ".repeat(40);
  private final URL url;

  public Requests() throws Exception {
    Server server = new Server(new QueuedThreadPool(16, 4));
    ServerConnector connector = new ServerConnector(server, 1, 1);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            Content.Sink.write(response, true, BODY, callback);
            return true;
          }
        });
    server.start();
    url = URI.create("http://127.0.0.1:" + connector.getLocalPort() + "/").toURL();
  }

  @Override
  public int threads() {
    return 4;
  }

  @Override
  public void step() throws IOException {
    try (InputStream body = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
      Load.check(body.readAllBytes().length == BODY.length());
    }
  }
}
