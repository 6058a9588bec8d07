package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * Jetty's {@code QueuedThreadPool}. A reserved thread is one of its jobs, which waits for tasks
 * that skip the queue.
 */
final class Jetty implements Integration {
  private static final String POOL = "util.thread.QueuedThreadPool";
  private static final String RESERVE = "util.thread.ReservedThreadExecutor";
  private static final String RESERVED_THREAD = RESERVE + "$ReservedThread";
  private static final String QUEUE = "_jobs.(util.BlockingArrayQueue)";

  @Override
  public Library describe() {
    Library jetty = new Library("jetty", "*.jetty").machinery("org.eclipse.jetty");
    jetty
        .pool(POOL)
        .submits(method(POOL, "execute"))
        .runs(method(POOL, "runJob"))
        .runsDirectly(
            method(RESERVED_THREAD, "run")
                .calling("run")
                .on("this.this$0._executor.(" + POOL + ")")
                .ifClassExists())
        .cancels(method(POOL, "doStop").calling("poll").with("result").optional())
        .joins(
            method(POOL + "$Runner", "idleJobPoll")
                .on("this.this$0")
                .or(method(POOL, "idleJobPoll")))
        .loopsIn(
            method(POOL + "$Runner", "run")
                .on("this.this$0")
                .or(method(POOL + "$2", "run").on("this.this$0").optional()))
        .ownTasks(POOL, RESERVE)
        .size(field("_counts").bits(32, 31).or(field("_threadsStarted")))
        .limit(field("_maxThreads"), "maxThreads")
        .queueLength(field(QUEUE + "._size"))
        .queueCapacity(field("_capacity").or(field(QUEUE + "._maxCapacity")))
        .queue("_jobs");
    return jetty
        .idlesIn(method(POOL + "$Runner", "idleJobPoll").or(method(POOL, "idleJobPoll")))
        .idlesIn(method(RESERVED_THREAD, "reservedWait", "waitForTask").optional())
        .idlesIn(method("io.ManagedSelector$SelectorProducer", "select").optional())
        .idlesIn(method("server.ServerConnector", "accept").calling("accept").optional())
        .idlesIn(method(POOL, "join"));
  }
}
