// deps: org.mockito:mockito-core:5.23.0
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.ReentrantLock;
import org.mockito.Mockito;

/** Has Mockito, with its own Byte Buddy, rewrite classes that jompt has rewritten. */
public class Mocks {
  public static void main(String[] args) throws Exception {
    Phaser mock = Mockito.mock(Phaser.class);
    Mockito.when(mock.arriveAndAwaitAdvance()).thenReturn(42);
    ReentrantLock lock = Mockito.mock(ReentrantLock.class);
    lock.lock();
    Mockito.verify(lock).lock();
    Mockito.mock(ThreadPoolExecutor.class).execute(() -> {});

    Phaser real = new Phaser(1);
    for (int i = 0; i < 3; i++) {
      real.arriveAndAwaitAdvance();
    }
    System.out.println("mock says " + mock.arriveAndAwaitAdvance());
    System.in.read();
  }
}
