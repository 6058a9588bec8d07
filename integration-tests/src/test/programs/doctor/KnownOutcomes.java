import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import jompt.ompt.Ompt;
import jompt.ompt.statistics.*;

/**
 * Generates and runs programs whose outcome is known. Each is a chain of threads, every one waiting
 * for the next through a random construct. What the last one does decides whether they all end.
 * Arguments: a seed, "end" or "hang", and a number of programs.
 *
 * <p>Programs that end run one at a time, with no other thread about, since that is when a false
 * proof is most likely. Those that hang run side by side.
 */
public class KnownOutcomes {
  static final long SLOW_MILLIS = 700;

  interface Body {
    void run() throws Exception;
  }

  enum Link { JOIN, FUTURE, STAGE, LOCK, MONITOR, READ_LOCK, SEMAPHORE, LATCH, PHASER, QUEUE }

  enum Ending { SLEEP, TIMER, SWEPT, DELAYED, HEDGED, KEEP_ALIVE, TIMED_CYCLE }

  enum Hang {
    // Behind a latch, a semaphore or a queue, the cycle's first thread is only known to be stuck.
    CYCLE("lock_deadlock|stuck_holder|resource_exhausted|barrier_missing_party"),
    OWN_POOL("pool_starvation"),
    DEAD_OWNER("abandoned_lock"),
    UPGRADE("lock_upgrade"),
    MISSING_PARTY("barrier_missing_party"),
    FAILED_TASK("orphaned_wait"),
    DISCARDED_TASK("orphaned_wait"),
    CONSUMER_DIED("orphaned_wait"),
    LEAKED_PERMIT("resource_exhausted"),
    READ_UNDER_LOCK("stuck_holder"),
    UNREACHABLE_MAXIMUM("pool_at_limit");

    final String kinds;

    Hang(String kinds) {
      this.kinds = kinds;
    }
  }

  final String name;
  final Lock first = new ReentrantLock();
  final List<ExecutorService> pools = new CopyOnWriteArrayList<>();

  KnownOutcomes(String name) {
    this.name = name;
  }

  public static void main(String[] args) throws Exception {
    Random random = new Random(Long.parseLong(args[0]) * 0x9E3779B97F4A7C15L);
    boolean hangs = args[1].equals("hang");
    for (int i = 0; i < Integer.parseInt(args[2]); i++) {
      KnownOutcomes program = new KnownOutcomes("p" + i);
      List<Link> links = random.ints(random.nextInt(4), 0, Link.values().length).mapToObj(n -> Link.values()[n]).toList();
      Hang hang = Hang.values()[i % Hang.values().length];
      Ending ending = Ending.values()[i % Ending.values().length];
      System.out.println("program " + program.name + " " + (hangs ? hang.kinds + " " + hang : "none " + ending) + " " + links);
      Thread thread = program.start(() -> {
        program.first.lock();
        program.chain(links, hangs ? () -> program.hang(hang) : () -> program.end(ending));
        program.first.unlock();
      });
      if (!hangs) {
        thread.join();
        program.pools.forEach(ExecutorService::shutdown);
        for (ExecutorService pool : program.pools) pool.awaitTermination(1, TimeUnit.MINUTES);
      }
    }
    if (hangs) {
      System.out.println("all started");
      System.in.read();
    } else {
      for (int tries = 0; tries < 100 && !isBalanced(); tries++) Thread.sleep(50);
      System.out.println("all ended balanced=" + isBalanced());
    }
    System.exit(0);
  }

  static boolean isBalanced() {
    Statistics now = Ompt.get().statistics();
    long ended = now.tasks().stream().mapToLong(tasks -> tasks.completed() + tasks.failed() + tasks.cancelled() + tasks.rejected()).sum();
    return ended > 0 && ended == now.pools().stream().mapToLong(PoolStatistics::submitted).sum();
  }

  void chain(List<Link> links, Body last) throws Exception {
    if (links.isEmpty()) {
      last.run();
      return;
    }
    Body rest = () -> chain(links.subList(1, links.size()), last);
    switch (links.get(0)) {
      case JOIN -> start(rest).join();
      case FUTURE -> pool(2).submit(unchecked(rest)).get();
      case STAGE -> CompletableFuture.runAsync(unchecked(rest), pool(2)).thenRun(() -> {}).join();
      case LOCK -> {
        Lock lock = new ReentrantLock();
        behind(lock::lock, rest, lock::unlock, lock::lock);
      }
      case READ_LOCK -> {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        behind(lock.readLock()::lock, rest, lock.readLock()::unlock, lock.writeLock()::lock);
      }
      case SEMAPHORE -> {
        Semaphore permit = new Semaphore(1);
        behind(permit::acquire, rest, permit::release, permit::acquire);
      }
      case LATCH -> {
        CountDownLatch done = new CountDownLatch(1);
        behind(() -> {}, rest, done::countDown, done::await);
      }
      case PHASER -> {
        Phaser step = new Phaser(2);
        behind(step::arrive, rest, () -> { step.awaitAdvance(0); step.arrive(); }, () -> { step.arriveAndAwaitAdvance(); step.arriveAndAwaitAdvance(); });
      }
      case QUEUE -> {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1, false, List.of("first"));
        behind(() -> {}, rest, queue::take, () -> queue.put("second"));
      }
      case MONITOR -> {
        Object monitor = new Object();
        CountDownLatch held = new CountDownLatch(1);
        start(() -> {
          synchronized (monitor) {
            held.countDown();
            rest.run();
          }
        });
        held.await();
        synchronized (monitor) {
          monitor.notify();
        }
      }
    }
  }

  /** Has another thread take something, work and give it back, and waits for that. */
  void behind(Body take, Body work, Body giveBack, Body await) throws Exception {
    CountDownLatch taken = new CountDownLatch(1);
    start(() -> {
      take.run();
      taken.countDown();
      work.run();
      giveBack.run();
    });
    taken.await();
    await.run();
  }

  void end(Ending ending) throws Exception {
    switch (ending) {
      case SLEEP -> Thread.sleep(SLOW_MILLIS);
      case TIMER -> {
        CountDownLatch due = new CountDownLatch(1);
        Timer timer = new Timer();
        timer.schedule(new TimerTask() {
          @Override
          public void run() {
            due.countDown();
          }
        }, SLOW_MILLIS);
        due.await();
        timer.cancel();
      }
      case SWEPT -> starve(future -> {
        ScheduledExecutorService sweeper = Executors.newScheduledThreadPool(1, this::thread);
        pools.add(sweeper);
        Map<String, List<CompletableFuture<String>>> pending = Map.of("request", List.of(future));
        sweeper.schedule(() -> pending.get("request").get(0).complete("swept"), SLOW_MILLIS, MILLISECONDS);
      });
      case DELAYED -> starve(future -> CompletableFuture.delayedExecutor(SLOW_MILLIS, MILLISECONDS, pool(1)).execute(() -> future.complete("cached")));
      case HEDGED -> starve(future -> pool(1).execute(unchecked(() -> {
        Thread.sleep(SLOW_MILLIS);
        future.complete("remote");
      })));
      case KEEP_ALIVE -> {
        Phaser workers = new Phaser(2);
        ExecutorService pool = new ThreadPoolExecutor(0, 1, SLOW_MILLIS, MILLISECONDS, new SynchronousQueue<>(), worker -> thread(() -> {
          worker.run();
          workers.arrive();
        }));
        pools.add(pool);
        pool.execute(() -> {});
        workers.arriveAndAwaitAdvance();
      }
      case TIMED_CYCLE -> start(() -> first.tryLock(SLOW_MILLIS, MILLISECONDS)).join();
    }
  }

  /** Waits, in a pool's only thread, for a task that is queued behind it. */
  void starve(java.util.function.Consumer<CompletableFuture<String>> rescue) throws Exception {
    ExecutorService pool = pool(1);
    pool.submit(() -> {
      CompletableFuture<String> future = CompletableFuture.supplyAsync(() -> "fresh", pool);
      rescue.accept(future);
      return future.join();
    }).get();
  }

  void hang(Hang hang) throws Exception {
    switch (hang) {
      case CYCLE -> start(first::lock).join();
      case OWN_POOL -> starve(future -> {});
      case DEAD_OWNER -> {
        Lock lock = new ReentrantLock();
        start(lock::lock).join();
        lock.lock();
      }
      case UPGRADE -> {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        lock.writeLock().lock();
      }
      case MISSING_PARTY -> new CyclicBarrier(2).await();
      case FAILED_TASK -> {
        CompletableFuture<Integer> reply = new CompletableFuture<>();
        Runnable callback = () -> reply.complete(Integer.parseInt("no number"));
        pool(1).submit(callback);
        reply.get();
        callback.run(); // Keeps it from being collected before the doctor has seen it.
      }
      case DISCARDED_TASK -> {
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, MILLISECONDS, new SynchronousQueue<>(), this::thread, new ThreadPoolExecutor.DiscardPolicy());
        pool.shutdown();
        pool.submit(() -> "dropped").get();
      }
      case CONSUMER_DIED -> {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        Thread consumer = start(() -> { while (true) Integer.parseInt(queue.take()); });
        for (int i = 0; consumer != null; i++) queue.put(i == 9 ? "no number" : "1");
      }
      case LEAKED_PERMIT -> {
        Semaphore permit = new Semaphore(1);
        pool(1).submit(unchecked(permit::acquire)).get();
        permit.acquire();
      }
      case READ_UNDER_LOCK -> {
        Lock line = new ReentrantLock();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            Socket remote = new Socket(server.getInetAddress(), server.getLocalPort())) {
          behind(line::lock, remote.getInputStream()::read, line::unlock, line::lock);
        }
      }
      case UNREACHABLE_MAXIMUM -> {
        ExecutorService pool = new ThreadPoolExecutor(1, 8, 0, MILLISECONDS, new LinkedBlockingQueue<>(), this::thread);
        pool.execute(unchecked(() -> Thread.sleep(Long.MAX_VALUE)));
        pool.submit(() -> "queued").get();
      }
    }
  }

  ExecutorService pool(int size) {
    ExecutorService pool = Executors.newFixedThreadPool(size, this::thread);
    pools.add(pool);
    return pool;
  }

  Thread thread(Runnable body) {
    Thread thread = new Thread(body, name + "-thread");
    thread.setUncaughtExceptionHandler((dying, planned) -> {});
    return thread;
  }

  Thread start(Body body) {
    Thread thread = thread(unchecked(body));
    thread.start();
    return thread;
  }

  static Runnable unchecked(Body body) {
    return () -> {
      try {
        body.run();
      } catch (RuntimeException planned) {
        throw planned;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
