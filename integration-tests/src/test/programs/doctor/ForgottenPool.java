import java.util.concurrent.Executors;

/** Main returns, but the JVM stays because of a pool that was never shut down. */
public class ForgottenPool {
  public static void main(String[] args) throws Exception {
    Executors.newFixedThreadPool(2).submit(() -> System.out.println("done")).get();
  }
}
