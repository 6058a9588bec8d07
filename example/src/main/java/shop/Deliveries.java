package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;

/** The second fault. The vans leave together, and one has a far longer route. */
final class Deliveries {
  private static final int ROUNDS = 20;
  private static final Map<String, Integer> ROUTE_MILLIS =
      Map.of("van-north", 10, "van-south", 12, "van-islands", 60);

  private Deliveries() {}

  static int run() throws InterruptedException {
    CyclicBarrier depot = new CyclicBarrier(ROUTE_MILLIS.size());
    List<Thread> vans = new ArrayList<>();
    ROUTE_MILLIS.forEach((name, millis) -> vans.add(new Thread(() -> drive(millis, depot), name)));
    vans.forEach(Thread::start);
    for (Thread van : vans) {
      van.join();
    }
    return ROUNDS;
  }

  private static void drive(int millis, CyclicBarrier depot) {
    try {
      for (int round = 0; round < ROUNDS; round++) {
        Thread.sleep(millis);
        depot.await();
      }
    } catch (InterruptedException | BrokenBarrierException stopped) {
      throw new IllegalStateException(stopped);
    }
  }
}
