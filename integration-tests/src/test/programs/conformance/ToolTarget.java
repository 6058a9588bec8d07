import java.util.Collections;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jompt.ompt.Ompt;

/** Four regions of ten tasks, with a command to the tools between them: pause, start, end. */
public class ToolTarget {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    for (int command : new int[] {2, 1, 4, 3}) {
      pool.invokeAll(Collections.nCopies(10, () -> 1));
      System.out.println("command " + command + ": " + Ompt.get().controlTool(command, 0, null));
    }
    pool.shutdown();
  }
}
