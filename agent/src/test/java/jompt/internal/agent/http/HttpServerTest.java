package jompt.internal.agent.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 25, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpServerTest {
  private static final String LARGE = "x".repeat(5_000_000);
  private static final String HOST = " HTTP/1.1\r\nHost: localhost\r\n";
  private static final Map<String, Route> ROUTES =
      Map.of(
          "/small",
          text(false, query -> "hello"),
          "/large",
          text(false, query -> LARGE),
          "/broken",
          text(false, query -> List.<String>of().get(0)),
          "/mixed",
          text(false, query -> query.showsData() ? "data" : "code"),
          "/number",
          text(false, query -> "is " + Integer.parseInt(query.parameters().get("n"))),
          "/data",
          text(true, query -> "data"));

  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<Socket> clients = new ArrayList<>();
  private HttpServer server;

  private static Route text(boolean needsToken, Function<Route.Query, String> text) {
    return new Route(
        "text/plain",
        needsToken,
        (query, out) -> out.write(text.apply(query).getBytes(ISO_8859_1)));
  }

  @BeforeEach
  void start() throws IOException {
    server = start("127.0.0.1", 0);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    for (Socket client : clients) {
      client.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GET /small HTTP/1.1, 200",
    "GET /small?a=b HTTP/1.0, 200",
    "GET /../small HTTP/1.1, 404",
    "POST /small HTTP/1.1, 405",
    "GET /broken HTTP/1.1, 500",
    "GET http://localhost:1/small?a HTTP/1.1, 200",
    "GET http://a.test/small HTTP/1.1, 403",
    "GET small HTTP/1.1, 400",
    "OPTIONS * HTTP/1.1, 405",
    "GET /number?n=%31 HTTP/1.1, 200",
    "GET /number?n=x HTTP/1.1, 400",
    "GET /small?%zz HTTP/1.1, 400",
    "hello, 400"
  })
  void answersWithTheRightStatus(String line, int status) throws IOException {
    assertThat(exchange(line + "\r\nHost: localhost\r\n\r\n")).startsWith("HTTP/1.1 " + status);
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost", "LOCALHOST:80", "127.0.0.1:19464", "[::1]:19464"})
  void answersToLoopbackNames(String host) throws IOException {
    assertThat(exchange("GET /small HTTP/1.1\r\nHost: " + host + "\r\n\r\n")).endsWith("hello");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.test", "localhost.a.test", "127.0.0.1.a.test", ""})
  void refusesAForeignHostHeader(String host) throws IOException {
    assertThat(exchange("GET /small HTTP/1.1\r\nHost: " + host + "\r\n\r\n"))
        .startsWith("HTTP/1.1 403")
        .doesNotContain("hello");
  }

  @Test
  void headGivesTheLengthWithoutTheBody() throws IOException {
    assertThat(exchange("HEAD /small" + HOST + "\r\n"))
        .contains("Content-Length: 5\r\n")
        .endsWith("\r\n\r\n");
  }

  @Test
  void compressesOnlyIfAsked() throws IOException {
    String response = exchange("GET /small" + HOST + "Accept-Encoding: br, gzip\r\n\r\n");
    byte[] body = response.substring(response.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);

    assertThat(new GZIPInputStream(new ByteArrayInputStream(body))).hasContent("hello");
    assertThat(exchange("GET /small" + HOST + "Accept-Encoding: gzip;q=0\r\n\r\n"))
        .endsWith("hello");
  }

  @Test
  void refusesAnOversizedRequest() throws IOException {
    assertThat(exchange("GET /small" + HOST + "A: " + "a".repeat(100_000) + "\r\n\r\n"))
        .startsWith("HTTP/1.1 431");
  }

  @Test
  void silentSlowAndDeafClientsKeepNobodyOut() throws IOException {
    Socket first = send("");
    for (int i = 0; i < 50; i++) {
      send("");
      send("GET /sm");
    }
    for (int i = 0; i < 5; i++) {
      send("GET /large" + HOST + "\r\n").getInputStream().read();
    }

    assertThat(exchange("GET /large" + HOST + "\r\n").endsWith("\r\n" + LARGE)).isTrue();
    assertThat(first.getInputStream().read()).as("the oldest gave way").isEqualTo(-1);
  }

  @Test
  void aFailingPageWarnsOnce() throws IOException {
    exchange("GET /broken" + HOST + "\r\n");
    exchange("GET /broken" + HOST + "\r\n");

    assertThat(warnings).singleElement().asString().startsWith("could not serve /broken");
  }

  @Test
  void aTakenPortGetsAWarningAndAFreeOne() throws IOException {
    HttpServer second = start("127.0.0.1", port());
    second.close();

    assertThat(second.url()).isNotEqualTo(server.url());
    assertThat(warnings).singleElement().asString().startsWith("port " + port() + " is not free");
  }

  @Test
  void aBadAddressGetsAWarningAndLoopback() throws IOException {
    HttpServer second = start("[nonsense]", 0);
    second.close();

    assertThat(second.url()).startsWith("http://127.0.0.1:");
    assertThat(warnings).singleElement().asString().startsWith("ignored host=[nonsense]");
  }

  @Test
  void closingFreesThePort() {
    server.close();

    assertThatThrownBy(() -> send("")).isInstanceOf(ConnectException.class);
  }

  private HttpServer start(String host, int port) throws IOException {
    return HttpServer.start(
        host, port, ROUTES, Token.of(Optional.of("Se+cret")), Thread::new, warnings::add);
  }

  private int port() {
    return URI.create(server.url()).getPort();
  }

  private Socket send(String text) throws IOException {
    Socket client = new Socket(InetAddress.getLoopbackAddress(), port());
    clients.add(client);
    client.getOutputStream().write(text.getBytes(ISO_8859_1));
    return client;
  }

  private String exchange(String request) throws IOException {
    return new String(send(request).getInputStream().readAllBytes(), ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Host: a.test\r\nHost: localhost\r\n",
        "Host : localhost\r\n",
        "Host: localhost\r\n folded: a\r\n",
        "Host: localhost\r\nA: b\rc\r\n",
        "Host: localhost\r\nContent-Length: -1\r\n",
        "Host: localhost\r\nTransfer-Encoding: gzip\r\n"
      })
  void refusesHeadersThatTheStandardForbids(String headers) throws IOException {
    assertThat(exchange("GET /small HTTP/1.1\r\n" + headers + "\r\n")).startsWith("HTTP/1.1 400");
  }

  @Test
  void aRefusalOfHeadHasADateAndNoBody() throws IOException {
    assertThat(exchange("\r\nHEAD /missing" + HOST + "\r\n"))
        .startsWith("HTTP/1.1 404")
        .containsPattern("\r\nDate: \\w{3}, \\d\\d \\w{3} \\d{4} \\d\\d:\\d\\d:\\d\\d GMT\r\n")
        .endsWith("\r\n\r\n");
  }

  @ParameterizedTest
  @CsvSource({
    "?token=Se%2Bcret,,true",
    "?a&token=Se+cret,,true",
    "?,bearer Se+cret,true",
    "?,,false",
    "?token=,,false",
    "?token=se%2Bcret,,false",
    "?token=Se,Bearer Se+crets,false",
    "?,Basic Se+cret,false"
  })
  void onlyTheTokenOpensData(String query, String authorization, boolean opens) throws IOException {
    String rest =
        query
            + HOST
            + (authorization == null ? "" : "Authorization: " + authorization + "\r\n")
            + "\r\n";
    assertThat(exchange("GET /mixed" + rest)).endsWith(opens ? "data" : "code");
    assertThat(exchange("GET /data" + rest)).startsWith(opens ? "HTTP/1.1 200" : "HTTP/1.1 401");
  }

  @Test
  void aRandomTokenIsNewEachTime() {
    assertThat(Token.of(Optional.empty()).asQuery())
        .matches("\\?token=\\p{XDigit}{32}")
        .isNotEqualTo(Token.of(Optional.empty()).asQuery());
  }
}
