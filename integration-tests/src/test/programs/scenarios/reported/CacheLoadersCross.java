// deps: com.google.guava:guava:33.8.0-jre
import com.google.common.cache.*;
import java.util.concurrent.Phaser;

/**
 * Right answer: orphaned_wait: each of two threads loads an entry, and waits in resolve for the
 * entry that the other is loading. After google/guava issue 3602.
 */
public class CacheLoadersCross {
  static final Phaser BOTH = new Phaser(3);
  static final LoadingCache<String, String> GROUPS = CacheBuilder.newBuilder().build(CacheLoader.from(CacheLoadersCross::resolve));

  static String resolve(String group) {
    BOTH.arriveAndAwaitAdvance();
    return GROUPS.getUnchecked(group.equals("admins") ? "staff" : "admins");
  }

  public static void main(String[] args) {
    new Thread(() -> GROUPS.getUnchecked("admins"), "mailer").start();
    new Thread(() -> GROUPS.getUnchecked("staff"), "reviewer").start();
    BOTH.arriveAndAwaitAdvance();
    System.out.println("stuck");
  }
}
