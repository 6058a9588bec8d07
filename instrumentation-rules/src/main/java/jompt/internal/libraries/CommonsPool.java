package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * commons-pool2, and so DBCP, Tomcat's copy of it, and Jedis. A keyed pool is one resource for all
 * its keys.
 */
final class CommonsPool implements Integration {
  private static final String POOL = "impl.GenericObjectPool";
  private static final String KEYED = "impl.GenericKeyedObjectPool";

  @Override
  public Library describe() {
    Library pools =
        new Library("commons_pool", "*.pool2")
            .machinery("org.apache.commons.pool2", "org.apache.commons.dbcp2", "redis.clients");
    pools
        .resource(POOL, "pooled object")
        .takes(method(POOL, "borrowObject(Duration)").or(method(POOL, "borrowObject(long)")))
        .givesBack(method(POOL, "returnObject", "invalidateObject"))
        .capacity(field("maxTotal"), "maxTotal")
        .inUse(field("createCount").minus(field("idleObjects.count")));
    pools
        .resource(KEYED, "pooled object")
        .takes(
            method(KEYED, "borrowObject(Object,Duration)")
                .or(method(KEYED, "borrowObject(Object,long)")))
        .givesBack(method(KEYED, "returnObject", "invalidateObject").with("arg1"))
        .capacity(field("maxTotal"), "maxTotal or maxTotalPerKey");
    return pools;
  }
}
