package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/** HikariCP's connections. */
final class Hikari implements Integration {
  private static final String BAG = "util.ConcurrentBag";
  private static final String POOL = "pool.HikariPool";
  private static final String OWNER = "listener.(" + POOL + ")";
  private static final int STATE_IN_USE = 1;

  @Override
  public Library describe() {
    Library hikari =
        new Library("hikari", "*.hikari")
            .machinery(
                "com.zaxxer.hikari",
                "org.hibernate",
                "org.jooq",
                "org.mybatis",
                "org.apache.ibatis")
            .machinery(
                "org.h2",
                "org.postgresql",
                "com.mysql",
                "org.mariadb.jdbc",
                "oracle.jdbc",
                "com.microsoft.sqlserver");
    hikari
        .resource(BAG, "connection")
        .takes(method(BAG, "borrow"))
        .givesBack(method(BAG, "requite", "remove"))
        .capacity(field(OWNER + ".config.maxPoolSize"), "maximumPoolSize")
        .inUse(field("sharedList.array[].(pool.PoolEntry).state").countOf(STATE_IN_USE))
        .namedBy(OWNER + ".poolName");
    // Its filler discards tasks by design.
    return hikari
        .housekeepingIn(method("util.UtilityElf", "createThreadPoolExecutor"))
        .housekeepingIn(
            method(POOL, "initializeHouseKeepingExecutorService", "addBagItem", "fillPool"));
  }
}
