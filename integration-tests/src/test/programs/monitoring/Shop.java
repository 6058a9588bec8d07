// deps: org.springframework.boot:spring-boot-starter-webmvc:4.0.8
// deps: org.springframework.boot:spring-boot-starter-actuator:4.0.8
// deps: io.micrometer:micrometer-registry-prometheus:1.16.5
// deps: com.h2database:h2:2.3.232 com.zaxxer:HikariCP:6.3.3
// deps: org.apache.httpcomponents.client5:httpclient5:5.5.1
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * A Spring Boot service with 8 request threads, 2 database connections and 12 connections to the
 * URL in the property "downstream". /order is healthy, and each other path has one trouble under
 * load. Prints "port=N up", and ends when its input closes.
 */
@EnableAutoConfiguration
@RestController
public class Shop {
  final HikariDataSource database = new HikariDataSource(databaseSettings());
  final PriceList prices = new PriceList();
  final CloseableHttpClient http =
      HttpClients.custom()
          .setConnectionManager(
              PoolingHttpClientConnectionManagerBuilder.create().setMaxConnPerRoute(12).build())
          .build();

  static class PriceList {
    synchronized String recalculate() throws InterruptedException {
      Thread.sleep(40);
      return "7";
    }
  }

  static HikariConfig databaseSettings() {
    HikariConfig settings = new HikariConfig();
    settings.setJdbcUrl("jdbc:h2:mem:shop");
    settings.setPoolName("orders-db");
    settings.setMaximumPoolSize(2);
    return settings;
  }

  @GetMapping("/order")
  String findOrder() throws SQLException {
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select 42")) {
      return row.next() ? row.getString(1) : "none";
    }
  }

  /** Too few connections. */
  @GetMapping("/export")
  String exportOrders() throws Exception {
    try (Connection connection = database.getConnection()) {
      Thread.sleep(80);
      return connection.getCatalog();
    }
  }

  /** A slow downstream. */
  @GetMapping("/quote")
  String fetchQuote() throws Exception {
    return http.execute(new HttpGet(System.getProperty("downstream")), new BasicHttpClientResponseHandler());
  }

  /** A synchronized hot spot. */
  @GetMapping("/price")
  String price() throws InterruptedException {
    return prices.recalculate();
  }

  public static void main(String[] args) throws Exception {
    SpringApplication application = new SpringApplication(Shop.class);
    application.setDefaultProperties(
        Map.of(
            "server.address", "127.0.0.1",
            "server.port", "0",
            "server.tomcat.threads.max", "8",
            "server.tomcat.threads.min-spare", "8",
            "management.endpoints.web.exposure.include", "prometheus"));
    try (var context = application.run(args)) {
      System.out.println("port=" + context.getEnvironment().getProperty("local.server.port") + " up");
      System.in.read();
    }
  }
}
