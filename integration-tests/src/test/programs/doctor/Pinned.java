// java: 21
/** A virtual thread sleeps in a static initializer, which pins on every JDK, and in synchronized. */
public class Pinned {
  static class Settings {
    static final int LOADED = load();
  }

  static int load() {
    try {
      Thread.sleep(100);
      return 1;
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static synchronized void save() {
    try {
      Thread.sleep(100);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void main(String[] args) throws Exception {
    Thread.ofVirtual().start(() -> System.out.println(Settings.LOADED)).join();
    Thread.ofVirtual().start(Pinned::save).join();
  }
}
