package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.constant;
import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import java.util.List;
import jompt.ompt.integration.Figure;
import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.PoolDescription;

/**
 * Netty's executors, and so those of Vert.x, Reactor Netty and gRPC. A group is one pool. A timer's
 * task is submitted when it falls due.
 */
final class Netty implements Integration {
  private static final String GROUP = "util.concurrent.MultithreadEventExecutorGroup";
  private static final String LOOP = "util.concurrent.SingleThreadEventExecutor";
  private static final String TIMERS = "util.concurrent.AbstractScheduledEventExecutor";
  private static final String PROMISE_TASK = "util.concurrent.PromiseTask";
  private static final String POOL =
      "this.(" + LOOP + ").parent.(" + GROUP + ")|this.(" + LOOP + ")";

  @Override
  public Library describe() {
    Library netty =
        new Library("netty", "*.netty")
            .machinery("io.netty", "io.vertx", "io.grpc", "reactor.core", "reactor.netty");
    netty.pool(LOOP).limit(constant(1), "its one thread").queueLength(lengthOf("taskQueue"));
    PoolDescription group =
        netty
            .pool(GROUP)
            .submits(method(LOOP, "addTask").on(POOL))
            .submits(method(TIMERS, "pollScheduledTask(long)").on(POOL).with("result"))
            .submits(
                method("channel.SingleThreadEventLoop", "executeAfterEventLoopIteration")
                    .on(POOL)
                    .optional())
            .rejects(method(LOOP, "removeTask").on(POOL).ifTrue())
            .runs(
                method(LOOP, "runAllTasks(long)", "runAllTasksFrom")
                    .calling("safeExecute")
                    .on(POOL)
                    .or(method(LOOP, "runAllTasks").calling("run").on(POOL)))
            .runs(method(LOOP, "runExistingTasksFrom").calling("safeExecute").on(POOL).optional())
            .fetches(method(LOOP, "takeTask").on(POOL))
            .joins(method(LOOP, "updateLastExecutionTime", "runAllTasks").on(POOL))
            .loopsIn(method(LOOP, "run").on(POOL))
            .ownTasks(LOOP, TIMERS)
            .queueLength(lengthOf("children[].(" + LOOP + ").taskQueue"))
            .limit(field("children"), "the group's number of threads");
    for (String simple :
        List.of("util.concurrent.DefaultEventExecutor", "channel.DefaultEventLoop")) {
      Place run = method(simple, "run").on(POOL).ifClassExists();
      group.runs(run.calling("runTask").or(run.calling("run")));
    }
    for (String loop :
        List.of(
            "SingleThreadIoEventLoop",
            "DefaultEventLoop",
            "nio.NioEventLoop",
            "epoll.EpollEventLoop",
            "kqueue.KQueueEventLoop")) {
      netty.eventLoopIn(method("channel." + loop, "run").optional());
    }
    for (String form : List.of("EventLoop", "IoHandler")) {
      netty
          .idlesIn(method("channel.nio.Nio" + form, "select").optional())
          .idlesIn(
              method(
                      "channel.epoll.Epoll" + form,
                      "epollWait",
                      "epollWaitNoTimerChange",
                      "epollWaitTimeboxed")
                  .optional())
          .idlesIn(method("channel.kqueue.KQueue" + form, "kqueueWait").optional());
    }
    return netty
        .idlesIn(method("channel.uring.IoUringIoHandler", "submitAndWaitWithTimeout").optional())
        .idlesIn(method("util.concurrent.GlobalEventExecutor", "takeTask").optional())
        .idlesIn(method("util.HashedWheelTimer$Worker", "waitForNextTick").optional())
        .failsIn(
            method("util.concurrent.AbstractEventExecutor", "safeExecute")
                .calling("runTask")
                .or(
                    method("util.concurrent.AbstractEventExecutor", "safeExecute")
                        .calling("run")
                        .optional()))
        .failsIn(method(PROMISE_TASK, "setFailureInternal").with("arg0"))
        .wrapper(PROMISE_TASK, "task")
        .wrapper(PROMISE_TASK + "$RunnableAdapter", "task");
  }

  /** JCTools' queue comes in three forms, each with indexes that go up in steps of two. */
  private static Figure lengthOf(String queue) {
    Figure length = field(queue + ".(java.util.concurrent.LinkedBlockingQueue).count");
    for (String form :
        List.of(
            "BaseMpscLinked", "atomic.BaseMpscLinkedAtomic", "varhandle.BaseMpscLinkedVarHandle")) {
      String path = queue + ".(util.internal.shaded.org.jctools.queues." + form + "ArrayQueue)";
      length =
          length.or(
              field(path + ".producerIndex")
                  .bits(1, 62)
                  .minus(field(path + ".consumerIndex").bits(1, 62)));
    }
    return length;
  }
}
