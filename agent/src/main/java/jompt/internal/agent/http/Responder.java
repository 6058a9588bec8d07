package jompt.internal.agent.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;

/** Decides what a request gets. Nothing here changes the agent's state. */
final class Responder {
  private static final String PLAIN = "text/plain; charset=utf-8";

  private final Map<String, Page> pages;
  private final Predicate<String> allowedHosts;
  private final Consumer<String> warnings;
  private boolean warned;

  Responder(Map<String, Page> pages, Predicate<String> allowedHosts, Consumer<String> warnings) {
    this.pages = pages;
    this.allowedHosts = allowedHosts;
    this.warnings = warnings;
  }

  static ByteBuffer tooLarge() {
    return refusal("431 Request Header Fields Too Large", "The request is too large.");
  }

  ByteBuffer respond(String head) {
    Optional<Request> parsed = Request.parse(head);
    if (parsed.isEmpty()) {
      return refusal("400 Bad Request", "This port speaks plain HTTP/1.1.");
    }
    Request request = parsed.get();
    if (!request.host().map(allowedHosts::test).orElse(true)) {
      return refusal(
          "403 Forbidden",
          "jompt listens on loopback, and answers only to localhost or a loopback address."
              + " To serve other names, start it with host=0.0.0.0.");
    }
    if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
      return refusal("405 Method Not Allowed", "Use GET.");
    }
    Page page = pages.get(request.path());
    if (page == null) {
      return refusal("404 Not Found", "Try " + String.join(" or ", new TreeSet<>(pages.keySet())));
    }
    try {
      return render(page, request);
    } catch (IOException | RuntimeException | Error failure) {
      if (!warned) {
        warned = true;
        warnings.accept("could not serve " + request.path() + ": " + failure);
      }
      return refusal("500 Internal Server Error", failure.toString());
    }
  }

  private static ByteBuffer render(Page page, Request request) throws IOException {
    boolean gzip = request.acceptsGzip();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (OutputStream out = gzip ? new BufferedOutputStream(new GZIPOutputStream(body)) : body) {
      page.write(out);
    }
    byte[] head =
        head("200 OK", page.contentType(), body.size(), gzip ? "Content-Encoding: gzip\r\n" : "");
    return join(head, request.method().equals("HEAD") ? new byte[0] : body.toByteArray());
  }

  private static ByteBuffer refusal(String status, String reason) {
    byte[] body = (reason + "\n").getBytes(UTF_8);
    return join(head(status, PLAIN, body.length, "Allow: GET, HEAD\r\n"), body);
  }

  private static byte[] head(String status, String contentType, int length, String more) {
    return String.join(
            "\r\n",
            "HTTP/1.1 " + status,
            "Content-Type: " + contentType,
            "Content-Length: " + length,
            "Cache-Control: no-store",
            "X-Content-Type-Options: nosniff",
            "Connection: close",
            more + "\r\n")
        .getBytes(US_ASCII);
  }

  private static ByteBuffer join(byte[] head, byte[] body) {
    return ByteBuffer.allocate(head.length + body.length).put(head).put(body).flip();
  }
}
