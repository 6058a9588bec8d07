import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.util.concurrent.DefaultEventExecutor;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.apache.tomcat.util.threads.TaskQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** Tasks that skip Jetty's queue, that Netty's timers release, and that shutdownNow takes back. */
public class LibraryDetours {
  public static void main(String[] args) throws Exception {
    QueuedThreadPool jetty = new QueuedThreadPool(4, 4);
    jetty.setName("reserve");
    jetty.setReservedThreads(1);
    jetty.start();
    for (int i = 0; i < 10; i++) {
      CountDownLatch ran = new CountDownLatch(1);
      while (!jetty.tryExecute(ran::countDown)) {
        Thread.sleep(5);
      }
      ran.await();
    }

    DefaultEventExecutor loop = new DefaultEventExecutor(named("timers"));
    CountDownLatch rang = new CountDownLatch(4);
    loop.execute(() -> {
      for (int i = 0; i < 4; i++) {
        loop.schedule(rang::countDown, 10, MILLISECONDS);
      }
      loop.schedule(rang::countDown, 600, SECONDS).cancel(false);
    });
    rang.await();

    for (ExecutorService pool : List.of(
        new org.apache.tomcat.util.threads.ThreadPoolExecutor(1, 1, 600, SECONDS, new TaskQueue(), named("tomcat")),
        new EnhancedQueueExecutor.Builder().setCorePoolSize(1).setMaximumPoolSize(1).setThreadFactory(named("jboss")).build())) {
      CountDownLatch began = new CountDownLatch(1);
      CountDownLatch drained = new CountDownLatch(1);
      pool.execute(() -> {
        began.countDown();
        while (drained.getCount() > 0) {
          Thread.interrupted();
          LockSupport.parkNanos(1_000_000);
        }
      });
      began.await();
      for (int i = 0; i < 3; i++) {
        pool.execute(() -> {});
      }
      pool.shutdownNow();
      drained.countDown();
    }
    System.out.println("done");
    System.in.read();
    System.exit(0);
  }

  static ThreadFactory named(String name) {
    return body -> new Thread(body, name + "-1");
  }
}
