import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.Dispatchers;
import org.apache.tomcat.util.threads.TaskQueue;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/**
 * Each library's pool has 2 threads. It runs 100 tasks and 3 that throw. Then 2 block it and 5 queue up, and a pool
 * whose queue is then full refuses one more. Each step waits for a line of input.
 */
public class LibraryPools {
  static final List<Executor> POOLS = new ArrayList<>();
  static final List<Executor> BOUNDED = new ArrayList<>();
  static final CountDownLatch GATE = new CountDownLatch(1);

  public static void main(String[] nettyPackages) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
      if (!"on purpose".equals(thrown.getMessage())) {
        thrown.printStackTrace();
        Runtime.getRuntime().halt(1);
      }
    });
    System.setProperty("kotlinx.coroutines.scheduler.core.pool.size", "2");
    System.setProperty("kotlinx.coroutines.io.parallelism", "2");
    makePools(nettyPackages);
    for (Executor pool : POOLS) {
      CountDownLatch both = new CountDownLatch(2);
      for (int i = 0; i < 2; i++) {
        pool.execute(() -> { both.countDown(); await(both); });
      }
      both.await();
    }
    step("ready");

    for (Executor pool : POOLS) {
      for (int i = 0; i < 103; i++) {
        CountDownLatch ran = new CountDownLatch(1);
        boolean throwing = i >= 100;
        pool.execute(() -> {
          ran.countDown();
          if (throwing) {
            throw new IllegalStateException("on purpose");
          }
        });
        ran.await();
      }
    }
    step("worked");

    for (Executor pool : POOLS) {
      for (int i = 0; i < 2; i++) {
        CountDownLatch blocked = new CountDownLatch(1);
        pool.execute(() -> { blocked.countDown(); await(GATE); });
        blocked.await();
      }
      for (int i = 0; i < 5; i++) {
        pool.execute(() -> {});
      }
    }
    for (Executor pool : BOUNDED) {
      try {
        pool.execute(() -> {});
        throw new AssertionError(pool + " took a task too many");
      } catch (RejectedExecutionException expected) {
        // It is counted.
      }
    }
    step("saturated");

    GATE.countDown();
    step("released");
    System.exit(0);
  }

  static void makePools(String[] nettyPackages) throws Exception {
    TaskQueue queue = new TaskQueue(5);
    var tomcat = new org.apache.tomcat.util.threads.ThreadPoolExecutor(2, 2, 600, SECONDS, queue, named("tomcat"));
    queue.setParent(tomcat);
    BOUNDED.add(tomcat);

    QueuedThreadPool jetty = new QueuedThreadPool(2, 2, 600_000, new BlockingArrayQueue<>(5));
    jetty.setName("jetty");
    jetty.start();
    BOUNDED.add(jetty);

    BOUNDED.add(new EnhancedQueueExecutor.Builder().setCorePoolSize(2).setMaximumPoolSize(2).setMaximumQueueSize(5)
        .setThreadFactory(named("jboss")).build());
    POOLS.addAll(BOUNDED);

    for (String netty : nettyPackages) {
      POOLS.add((Executor) Class.forName(netty + ".channel.nio.NioEventLoopGroup")
          .getConstructor(int.class, ThreadFactory.class)
          .newInstance(2, named(netty.equals("io.netty") ? "netty" : "shaded")));
    }
    POOLS.add(new io.netty.util.concurrent.DefaultEventExecutorGroup(2, named("executors"))::submit);
    POOLS.add(task -> Dispatchers.getIO().dispatch(EmptyCoroutineContext.INSTANCE, task));
    POOLS.add(task -> Dispatchers.getDefault().dispatch(EmptyCoroutineContext.INSTANCE, task));
  }

  static ThreadFactory named(String name) {
    AtomicInteger count = new AtomicInteger();
    return body -> new Thread(body, name + "-" + count.incrementAndGet());
  }

  static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static void step(String name) throws Exception {
    System.out.println(name);
    System.in.read();
  }
}
