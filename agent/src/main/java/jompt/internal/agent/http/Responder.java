package jompt.internal.agent.http;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;
import jompt.internal.tools.text.Printable;

/** Decides what a request gets. Nothing here changes the agent's state. */
final class Responder {
  private final Map<String, Route> routes;
  private final Token token;
  private final Predicate<String> allowedHosts;
  private final Consumer<String> warnings;
  private boolean warned;

  Responder(
      Map<String, Route> routes,
      Token token,
      Predicate<String> allowedHosts,
      Consumer<String> warnings) {
    this.routes = routes;
    this.token = token;
    this.allowedHosts = allowedHosts;
    this.warnings = warnings;
  }

  Response respond(List<String> head) {
    try {
      return respond(Request.parse(head));
    } catch (IllegalArgumentException clientsMistake) {
      return Response.refusal(
          "400 Bad Request", Printable.of(String.valueOf(clientsMistake.getMessage())));
    }
  }

  private Response respond(Request request) {
    if (!request.host().map(allowedHosts::test).orElse(true)) {
      return Response.refusal(
          "403 Forbidden",
          "jompt listens on loopback, and answers only to localhost or a loopback address."
              + " To serve other names, start it with host=0.0.0.0.");
    }
    if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
      return Response.refusal("405 Method Not Allowed", "Use GET.", "Allow: GET, HEAD");
    }
    Route route = routes.get(request.path());
    if (route == null) {
      return Response.refusal(
          "404 Not Found", "Try " + String.join(" or ", new TreeSet<>(routes.keySet())));
    }
    boolean hasToken = token.isGivenBy(request);
    if (route.needsToken() && !hasToken) {
      return Response.refusal(
          "401 Unauthorized",
          "This needs the token that jompt printed at start, as ?token=T or Authorization: Bearer T.",
          "WWW-Authenticate: Bearer realm=\"jompt\"");
    }
    try {
      return render(route, new Route.Query(request.parameters(), hasToken), request.acceptsGzip());
    } catch (IOException | RuntimeException | Error failure) {
      if (failure instanceof IllegalArgumentException badQuery
          && !Set.of("token").containsAll(request.parameters().keySet())) {
        throw badQuery;
      }
      if (!warned) {
        warned = true;
        warnings.accept("could not serve " + request.path() + ": " + failure);
      }
      return Response.refusal(
          "500 Internal Server Error",
          hasToken ? failure.toString() : failure.getClass().getName());
    }
  }

  private static Response render(Route route, Route.Query query, boolean gzip) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (OutputStream out = gzip ? new BufferedOutputStream(new GZIPOutputStream(body)) : body) {
      route.body().write(query, out);
    }
    return new Response(
        "200 OK",
        route.contentType(),
        gzip ? List.of("Content-Encoding: gzip") : List.of(),
        body.toByteArray());
  }
}
