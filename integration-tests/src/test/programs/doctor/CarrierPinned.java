// java: 21
import java.util.concurrent.CountDownLatch;

/** The only carrier is pinned in a static initializer, and one virtual thread waits for it. */
public class CarrierPinned {
  static final CountDownLatch LOADING = new CountDownLatch(1);

  static class Settings {
    static final int VALUE = loadSettings();
  }

  static int loadSettings() {
    LOADING.countDown();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return 1;
  }

  public static void main(String[] args) throws Exception {
    Thread.startVirtualThread(() -> System.out.println(Settings.VALUE));
    LOADING.await();
    Thread.startVirtualThread(() -> {});
    System.out.println("stuck");
    System.in.read();
  }
}
