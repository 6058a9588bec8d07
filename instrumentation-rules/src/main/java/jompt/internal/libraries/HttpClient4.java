package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Figure.returnedBy;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/** The connections of Apache HttpClient 4, by route. */
final class HttpClient4 implements Integration {
  private static final String POOL = "pool.AbstractConnPool";
  private static final String ROUTE = "pool.RouteSpecificPool";

  @Override
  public Library describe() {
    Library client = new Library("httpclient4", "*.http").machinery("org.apache.http");
    client
        .resource(ROUTE, "connection")
        .takes(method(POOL, "getPoolEntryBlocking"))
        .chosenBy(method(POOL, "getPool"), "route")
        .givesBack(method(ROUTE, "free"))
        .capacity(returnedBy(method(POOL, "getMax")), "maxConnPerRoute")
        .inUse(field("leased.(java.util.HashSet).map.size"));
    return client.idlesIn(
        method("impl.client.IdleConnectionEvictor$1", "run").calling("sleep").optional());
  }
}
