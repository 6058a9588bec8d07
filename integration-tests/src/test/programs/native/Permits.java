import java.util.concurrent.Semaphore;

/** Takes five permits and gives three back. */
public class Permits {
  public static void main(String[] args) throws Exception {
    Semaphore permits = new Semaphore(9);
    permits.acquire(4);
    permits.acquire();
    permits.release(3);
  }
}
