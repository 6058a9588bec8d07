package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Figure.returnedBy;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * The connections of Apache HttpClient 5's classic client, by route. Its pool answers with a
 * future, so the wait is in the client.
 */
final class HttpClient5 implements Integration {
  private static final String STRICT = "core5.pool.StrictConnPool";
  private static final String LAX = "core5.pool.LaxConnPool";
  private static final String ROUTE = "$PerRoutePool";
  private static final String ENDPOINT =
      "client5.http.impl.io.PoolingHttpClientConnectionManager$InternalConnectionEndpoint";

  @Override
  public Library describe() {
    Library client = new Library("httpclient5", "*.hc").machinery("org.apache.hc");
    client
        .resource(STRICT + ROUTE, "connection")
        .takes(
            method("client5.http.impl.classic.InternalExecRuntime", "acquireEndpoint")
                .with("this.endpointRef.value.(" + ENDPOINT + ").poolEntryRef.value")
                .ifClassExists())
        .chosenBy(method(STRICT, "getPool"), "route")
        .givesBack(method(STRICT + ROUTE, "free"))
        .capacity(returnedBy(method(STRICT, "getMax")), "maxConnPerRoute")
        .inUse(field("leased.(java.util.HashSet).map.size"));
    client
        .resource(LAX + ROUTE, "connection")
        .chosenBy(method(LAX, "getPool"), "lax route")
        .givesBack(method(LAX + ROUTE, "release"))
        .capacity(field("max"), "maxConnPerRoute");
    return client.waitsIn(method("core5.concurrent.BasicFuture", "get").calling("wait").optional());
  }
}
