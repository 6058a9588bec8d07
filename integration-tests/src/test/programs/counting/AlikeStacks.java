import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Makes pools from stacks that differ in one frame's class or line, a hundred frames down. */
public class AlikeStacks {
  static Function<Integer, ExecutorService> pools = Executors::newFixedThreadPool;

  static class Left implements Runnable {
    public void run() {
      use(pools.apply(1));
      use(pools.apply(1));
    }
  }

  static class Right implements Runnable {
    public void run() {
      use(pools.apply(1));
      use(pools.apply(1));
    }
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 100; i++) {
      pools = pools.andThen(Function.identity());
    }
    for (int round = 0; round < 3; round++) {
      for (Runnable maker : List.of(new Left(), new Right())) {
        maker.run();
      }
    }
    System.out.println("done");
    System.in.read();
  }

  static void use(ExecutorService pool) {
    pool.execute(() -> {});
    pool.shutdown();
  }
}
