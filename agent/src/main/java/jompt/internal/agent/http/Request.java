package jompt.internal.agent.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The head of a request, as RFC 9112 defines it.
 *
 * @param host the name that the client calls the server, without its port
 * @param headers with their names in lower case
 */
record Request(
    String method,
    Optional<String> host,
    String path,
    Map<String, String> parameters,
    Map<String, String> headers) {
  private static final String NAME = "[-!#$%&'*+.^_`|~0-9A-Za-z]+";
  private static final Pattern REQUEST_LINE =
      Pattern.compile(
          "(?<method>"
              + NAME
              + ") (?:(?i:https?)://(?<authority>[^/?#@ ]++))?(?<path>[^? ]*+)(?:\\?(?<query>[^ ]*))? HTTP/1\\.(?<minor>\\d)");
  private static final Pattern FIELD = Pattern.compile("(" + NAME + "):([^\\r\\x00]*)");
  private static final Pattern AUTHORITY =
      Pattern.compile("(\\[[^\\]]*]|[-\\w.~%!$&'()*+;=]*)(:\\d*)?");
  private static final String BEARER = "bearer ";

  /**
   * Reads the lines of a head.
   *
   * @throws IllegalArgumentException with what to tell the client
   */
  static Request parse(List<String> lines) {
    Matcher start = REQUEST_LINE.matcher(lines.get(0));
    require(start.matches() && lines.get(0).indexOf('\r') < 0, "This port speaks plain HTTP/1.1.");
    Map<String, String> headers = headersOf(lines.subList(1, lines.size()));
    require(
        headers.containsKey("host") || start.group("minor").equals("0"),
        "HTTP/1.1 needs a Host header.");
    Optional<String> host = Optional.ofNullable(headers.get("host")).map(Request::hostOf);
    String path = start.group("path");
    if (start.group("authority") != null) {
      host = Optional.of(hostOf(start.group("authority")));
      path = path.isEmpty() ? "/" : path;
    }
    String method = start.group("method");
    require(
        path.startsWith("/") || method.equals("OPTIONS") || method.equals("CONNECT"),
        "The target is no path.");
    return new Request(method, host, path, parametersOf(start.group("query")), headers);
  }

  /** Returns what it gives as the token, in its query or as a bearer. */
  List<String> offeredTokens() {
    String authorization = headers.getOrDefault("authorization", "");
    boolean isBearer = authorization.regionMatches(true, 0, BEARER, 0, BEARER.length());
    String inQuery = parameters.getOrDefault("token", "");
    // People paste a token with a plus sign as it is, which a query turns into a space.
    return List.of(
        inQuery,
        inQuery.replace(' ', '+'),
        isBearer ? authorization.substring(BEARER.length()).strip() : "");
  }

  boolean acceptsGzip() {
    return headers
        .getOrDefault("accept-encoding", "")
        .matches("(?i)(.*[, ])?gzip(?! *; *q=0(\\.0*)? *(,|$)).*");
  }

  private static Map<String, String> headersOf(List<String> lines) {
    Map<String, String> headers = new HashMap<>();
    for (String line : lines) {
      Matcher field = FIELD.matcher(line);
      require(field.matches(), "A header is malformed.");
      headers.merge(
          field.group(1).toLowerCase(Locale.ROOT),
          field.group(2).strip(),
          (first, second) -> first + "," + second);
    }
    require(
        headers.getOrDefault("content-length", "0").matches("\\d+"),
        "Content-Length is no number.");
    require(
        headers.getOrDefault("transfer-encoding", "chunked").matches("(?i)(.*[, ])?chunked"),
        "The body has no known length.");
    return headers;
  }

  private static String hostOf(String authority) {
    Matcher parts = AUTHORITY.matcher(authority);
    require(parts.matches(), "A request needs one valid host.");
    return parts.group(1).toLowerCase(Locale.ROOT);
  }

  private static Map<String, String> parametersOf(@Nullable String query) {
    Map<String, String> parameters = new HashMap<>();
    for (String pair : query == null ? new String[0] : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      parameters.put(
          URLDecoder.decode(parts[0], UTF_8),
          parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
    }
    return parameters;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
