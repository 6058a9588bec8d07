import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.apache.commons.pool2.BaseKeyedPooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericKeyedObjectPool;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;

/**
 * Each library's resource has 2 units, and lends 20 times. Then keepUnits takes both, and 3 threads wait for one. Each
 * step waits for a line of input.
 */
public class LibraryResources {
  static final List<Callable<AutoCloseable>> LENDERS = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    addHikari();
    addObjectPool("org.apache.commons.pool2");
    addObjectPool("org.apache.tomcat.dbcp.pool2");
    addKeyedPool();
    addHttpClients();
    lendBriefly();
    step("ready");

    for (int i = 0; i < 20; i++) {
      lendBriefly();
    }
    List<AutoCloseable> kept = keepUnits();
    for (Callable<AutoCloseable> lender : LENDERS) {
      for (int i = 0; i < 3; i++) {
        new Thread(() -> queueUp(lender)).start();
      }
    }
    step("exhausted");

    for (AutoCloseable unit : kept) {
      unit.close();
    }
    step("released");
    System.exit(0);
  }

  static void lendBriefly() throws Exception {
    for (Callable<AutoCloseable> lender : LENDERS) {
      lender.call().close();
    }
  }

  static List<AutoCloseable> keepUnits() throws Exception {
    List<AutoCloseable> kept = new ArrayList<>();
    for (Callable<AutoCloseable> lender : LENDERS) {
      kept.add(lender.call());
      kept.add(lender.call());
    }
    return kept;
  }

  static void queueUp(Callable<AutoCloseable> lender) {
    try {
      lender.call().close();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void addHikari() {
    HikariConfig config = new HikariConfig();
    config.setDataSource(fake(DataSource.class));
    config.setPoolName("orders");
    config.setMaximumPoolSize(2);
    config.setConnectionTimeout(600_000);
    HikariDataSource source = new HikariDataSource(config);
    LENDERS.add(() -> connect(source));
  }

  static Connection connect(DataSource source) throws Exception {
    return source.getConnection();
  }

  /** By reflection, since Tomcat's copy has other names. */
  static void addObjectPool(String root) throws Exception {
    Class<?> factory = Class.forName(root + ".PooledObjectFactory");
    var wrap = Class.forName(root + ".impl.DefaultPooledObject").getConstructor(Object.class);
    Class<?> type = Class.forName(root + ".impl.GenericObjectPool");
    Object pool = type.getConstructor(factory).newInstance(
        Proxy.newProxyInstance(factory.getClassLoader(), new Class<?>[] {factory}, (self, method, arguments) ->
            method.getName().equals("makeObject") ? wrap.newInstance(new Object()) : Boolean.TRUE));
    type.getMethod("setMaxTotal", int.class).invoke(pool, 2);
    LENDERS.add(() -> {
      Object unit = type.getMethod("borrowObject").invoke(pool);
      return () -> type.getMethod("returnObject", Object.class).invoke(pool, unit);
    });
  }

  static void addKeyedPool() {
    var pool = new GenericKeyedObjectPool<>(new BaseKeyedPooledObjectFactory<String, Object>() {
      @Override public Object create(String key) { return new Object(); }

      @Override public PooledObject<Object> wrap(Object unit) { return new DefaultPooledObject<>(unit); }
    });
    pool.setMaxTotal(2);
    pool.setMaxTotalPerKey(2);
    LENDERS.add(() -> {
      Object unit = pool.borrowObject("key");
      return () -> pool.returnObject("key", unit);
    });
  }

  static void addHttpClients() throws Exception {
    var four = org.apache.http.impl.client.HttpClients.custom().setMaxConnPerRoute(2).build();
    for (String route : List.of(serve(), serve())) {
      LENDERS.add(() -> four.execute(new org.apache.http.client.methods.HttpGet(route)));
    }
    String url = serve();
    for (var policy : List.of(PoolConcurrencyPolicy.STRICT, PoolConcurrencyPolicy.LAX)) {
      var manager = PoolingHttpClientConnectionManagerBuilder.create().setPoolConcurrencyPolicy(policy).build();
      manager.setDefaultMaxPerRoute(2);
      var five = org.apache.hc.client5.http.impl.classic.HttpClients.custom().setConnectionManager(manager).build();
      LENDERS.add(() -> five.execute(new org.apache.hc.client5.http.classic.methods.HttpGet(url)));
    }
  }

  static String serve() throws Exception {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", exchange -> {
      exchange.sendResponseHeaders(200, 1);
      exchange.getResponseBody().write('!');
      exchange.close();
    });
    server.start();
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  static <T> T fake(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(LibraryResources.class.getClassLoader(), new Class<?>[] {type},
        (self, method, arguments) -> {
          Class<?> result = method.getReturnType();
          return result == Connection.class ? fake(result)
              : result == boolean.class ? (Object) !method.getName().equals("isClosed")
              : result == int.class ? (Object) 0 : null;
        }));
  }

  static void step(String name) throws Exception {
    System.out.println(name);
    System.in.read();
  }
}
