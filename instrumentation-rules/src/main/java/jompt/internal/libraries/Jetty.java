package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import java.util.List;
import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.PoolDescription;

/**
 * Jetty's {@code QueuedThreadPool}. Reserved threads, selectors and acceptors are jobs that mostly
 * wait, so they do not count as tasks. What they run without queueing it does.
 */
final class Jetty implements Integration {
  private static final String POOL = "util.thread.QueuedThreadPool";
  private static final String RESERVE = "util.thread.ReservedThreadExecutor";
  private static final String RESERVED_THREAD = RESERVE + "$ReservedThread";
  private static final String RESERVES_POOL = "this.this$0._executor.(" + POOL + ")";
  private static final String QUEUE = "_jobs.(util.BlockingArrayQueue)";

  @Override
  public Library describe() {
    Place reservedWait = method(RESERVED_THREAD, "reservedWait", "waitForTask").optional();
    Library jetty = new Library("jetty", "*.jetty").machinery("org.eclipse.jetty");
    PoolDescription pool =
        jetty
            .pool(POOL)
            .submits(method(POOL, "execute"))
            .runs(method(POOL, "runJob"))
            .runsDirectly(
                method(RESERVED_THREAD, "run").calling("run").on(RESERVES_POOL).ifClassExists())
            .joins(reservedWait.on(RESERVES_POOL))
            .cancels(method(POOL, "doStop").calling("poll").with("result").optional())
            .joins(
                method(POOL + "$Runner", "idleJobPoll")
                    .on("this.this$0")
                    .or(method(POOL, "idleJobPoll")))
            .loopsIn(
                method(POOL + "$Runner", "run")
                    .on("this.this$0")
                    .or(method(POOL + "$2", "run").on("this.this$0").optional()))
            .ownTasks(POOL, RESERVE, "io.ManagedSelector", "server.AbstractConnector$Acceptor")
            .size(field("_counts").bits(32, 31).or(field("_threadsStarted")))
            .limit(field("_maxThreads"), "maxThreads")
            .queueLength(field(QUEUE + "._size"))
            .queueCapacity(field("_capacity").or(field(QUEUE + "._maxCapacity")))
            .queue("_jobs");
    for (String name : List.of("EatWhatYouKill", "AdaptiveExecutionStrategy")) {
      String strategy = "util.thread.strategy." + name;
      Place consumes =
          method(
                  strategy,
                  "doProduce",
                  "runTask",
                  "invokeTask",
                  "invokeAsNonBlocking",
                  "picRunTask")
              .on("this._executor.(" + POOL + ")")
              .optional();
      pool.ownTasks(strategy)
          .runsDirectly(consumes.calling("run"))
          .runsDirectly(consumes.calling("invokeNonBlocking"));
    }
    return jetty
        .idlesIn(method(POOL + "$Runner", "idleJobPoll").or(method(POOL, "idleJobPoll")))
        .idlesIn(reservedWait)
        .idlesIn(method("io.ManagedSelector$SelectorProducer", "select").optional())
        .idlesIn(method("server.ServerConnector", "accept").calling("accept").optional())
        .idlesIn(method(POOL, "join"));
  }
}
