package benchmarks.loads;

import benchmarks.programs.Load;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;

/**
 * Waits for another thread or for the system, with next to no work, so that all of the agent's cost
 * shows.
 */
public final class WaitOperations {
  private WaitOperations() {}

  /** An operation is one item that passes through a bounded queue to another thread. */
  public static final class QueueItem implements Load {
    private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(16);

    public QueueItem() {
      repeatOnAnotherThread(queue::take);
    }

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        queue.put(1);
      }
    }
  }

  /** An operation is one phase of two parties, which spin. */
  public static final class PhaserPhase implements Load {
    private final Phaser phaser = new Phaser(2);

    public PhaserPhase() {
      repeatOnAnotherThread(phaser::arriveAndAwaitAdvance);
    }

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        phaser.arriveAndAwaitAdvance();
      }
    }
  }

  /** An operation is one phase of two parties, which park. */
  public static final class BarrierPhase implements Load {
    private final CyclicBarrier barrier = new CyclicBarrier(2);

    public BarrierPhase() {
      repeatOnAnotherThread(barrier::await);
    }

    @Override
    public void step() throws Exception {
      for (int i = 0; i < PER_STEP; i++) {
        barrier.await();
      }
    }
  }

  /** An operation is a new latch that another thread counts down. */
  public static final class Latch implements Load {
    private final ExecutorService pool = Executors.newFixedThreadPool(1);

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(done::countDown);
        done.await();
      }
    }
  }

  /** An operation is one byte that goes to another thread over loopback, and comes back. */
  public static final class SocketByte implements Load {
    private final Socket client;

    public SocketByte() throws IOException {
      try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket served = server.accept();
        repeatOnAnotherThread(
            () -> {
              served.getOutputStream().write(served.getInputStream().read());
              return null;
            });
      }
    }

    @Override
    public void step() throws IOException {
      for (int i = 0; i < PER_STEP; i++) {
        client.getOutputStream().write(1);
        Load.check(client.getInputStream().read() == 1);
      }
    }
  }

  /** An operation reads one byte of a file. */
  public static final class FileByte implements Load {
    private final RandomAccessFile file = new RandomAccessFile("byte", "rw");

    public FileByte() throws IOException {
      file.write(1);
    }

    @Override
    public void step() throws IOException {
      for (int i = 0; i < PER_STEP; i++) {
        file.seek(0);
        Load.check(file.read() == 1);
      }
    }
  }

  private static void repeatOnAnotherThread(Callable<?> wait) {
    new Thread(
            new FutureTask<Void>(
                () -> {
                  while (true) {
                    wait.call();
                  }
                }),
            "partner")
        .start();
  }
}
