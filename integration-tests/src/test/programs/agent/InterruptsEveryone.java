import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** Interrupts the agent's threads again and again, also at exit. At each newline it lists them. */
public class InterruptsEveryone {
  public static void main(String[] args) throws Exception {
    
    Thread pest = new Thread(() -> {
      while (true) {
        Thread[] threads = new Thread[100];
        int count = Thread.currentThread().getThreadGroup().getParent().enumerate(threads);
        for (int i = 0; i < count; i++) {
          if ( threads[i].getName().startsWith("jompt")) {
            threads[i].interrupt();
          }
        }
        LockSupport.parkNanos(5_000_000);
      }
    }, "pest");
    System.out.println("before=" + agentThreads());
    pest.setDaemon(true);
    pest.start();
    System.in.read();
    ExecutorService pool = Executors.newFixedThreadPool(1);
    pool.submit(() -> {}).get();
    pool.shutdown();
    System.out.println("after=" + agentThreads());
  }

  static TreeSet<String> agentThreads() {
    TreeSet<String> names = new TreeSet<>();
    Thread.getAllStackTraces().keySet().forEach(thread -> names.add(thread.getName()));
    names.removeIf(name -> !name.startsWith("jompt-") || name.equals("jompt-control"));
    return names;
  }
}
