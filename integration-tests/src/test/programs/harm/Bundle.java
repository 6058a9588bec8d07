import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Runs a plug-in in a loader that, like OSGi's, sees only java.*, then waits for it to unload. */
public class Bundle {
  public static class PlugIn implements Callable<Integer> {
    final ReentrantLock lock = new ReentrantLock() {};
    final CyclicBarrier barrier = new CyclicBarrier(2, () -> {});

    int step() throws Exception {
      barrier.await();
      lock.lock();
      try {
        synchronized (this) {
          Thread.sleep(20);
          return 1;
        }
      } finally {
        lock.unlock();
      }
    }

    @Override
    public Integer call() throws Exception {
      ExecutorService pool = Executors.newFixedThreadPool(2);
      int sum = IntStream.range(0, 100).parallel().map(i -> 1).sum();
      for (Future<Integer> step : pool.invokeAll(List.<Callable<Integer>>of(this::step, this::step))) {
        sum += step.get();
      }
      pool.submit(() -> List.of().get(0));
      pool.shutdown();
      return sum;
    }
  }

  static class Loader extends ClassLoader {
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (name.startsWith("java.") || name.startsWith("jdk.")) {
        return Class.forName(name, false, null);
      }
      if (!name.startsWith("Bundle")) {
        throw new ClassNotFoundException(name);
      }
      try (InputStream in = Bundle.class.getResourceAsStream(name + ".class")) {
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
  }

  static WeakReference<ClassLoader> runPlugIn() throws Exception {
    ClassLoader loader = new Loader();
    Object plugIn = loader.loadClass("Bundle$PlugIn").getConstructor().newInstance();
    System.out.println("result " + ((Callable<?>) plugIn).call());
    return new WeakReference<>(loader);
  }

  public static void main(String[] args) throws Exception {
    WeakReference<ClassLoader> loader = runPlugIn();
    for (int i = 0; i < 100 && loader.get() != null; i++) {
      System.gc();
      Thread.sleep(100);
    }
    System.out.println("unloaded " + (loader.get() == null));
    System.in.read();
  }
}
