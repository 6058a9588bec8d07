import java.io.PrintStream;

/**
 * Right answer: stuck_holder: threads wait to print, because the one that has the stream is in
 * audit, writing to a pipe that nobody reads. After qos-ch/logback issue 730.
 */
public class ConsoleNobodyReads {
  static void audit(PrintStream console) {
    while (!console.checkError()) console.println("x".repeat(1000));
  }

  public static void main(String[] args) throws Exception {
    // Reads nothing, and ends soon after this JVM.
    Process collector = new ProcessBuilder("tail", "--pid=" + ProcessHandle.current().pid(), "-f", "/dev/null").start();
    PrintStream console = new PrintStream(collector.getOutputStream());
    for (int i = 0; i < 3; i++) new Thread(() -> audit(console), "request-" + i).start();
    System.out.println("stuck");
  }
}
