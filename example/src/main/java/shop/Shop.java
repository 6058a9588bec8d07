package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A shop that is slower than it should be. The argument is how many days it trades. */
public final class Shop {
  private static final int CHECKOUTS = 4;
  private static final int ORDERS_A_CHECKOUT = 150;

  private Shop() {}

  public static void main(String[] arguments) throws Exception {
    int days = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1;
    Inventory inventory = new Inventory();
    ExecutorService staff =
        Executors.newFixedThreadPool(CHECKOUTS + 1, job -> new Thread(job, "staff"));
    try {
      for (int day = 1; day <= days; day++) {
        int sold = trade(inventory, staff);
        int rounds = Deliveries.run();
        int prices = Prices.update();
        System.out.printf(
            "Day %d: %d orders, %d delivery rounds, %d new prices%n", day, sold, rounds, prices);
      }
    } finally {
      staff.shutdown();
    }
  }

  private static int trade(Inventory inventory, ExecutorService staff) throws Exception {
    List<Callable<Integer>> jobs = new ArrayList<>();
    jobs.add(() -> audit(inventory));
    for (int i = 0; i < CHECKOUTS; i++) {
      jobs.add(() -> checkOut(inventory));
    }
    int sold = 0;
    for (Future<Integer> job : staff.invokeAll(jobs)) {
      sold += job.get();
    }
    return sold;
  }

  private static int checkOut(Inventory inventory) throws InterruptedException {
    for (int order = 0; order < ORDERS_A_CHECKOUT; order++) {
      inventory.takeOne();
      Thread.sleep(1);
    }
    return ORDERS_A_CHECKOUT;
  }

  private static int audit(Inventory inventory) throws InterruptedException {
    for (int i = 0; i < 15; i++) {
      inventory.recount();
      Thread.sleep(10);
    }
    return 0;
  }
}
