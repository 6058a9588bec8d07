/** Stays up until its input closes. Then lists the threads that would keep the JVM alive. */
public class Serves {
  public static void main(String[] args) throws Exception {
    System.out.println("ready");
    System.in.read();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!thread.isDaemon()) {
        System.out.println("not a daemon: " + thread.getName());
      }
    }
  }
}
