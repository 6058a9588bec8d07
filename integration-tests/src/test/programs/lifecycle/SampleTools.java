import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.locks.LockSupport;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;

/** Tools for the tests to pack into jars. */
public class SampleTools {
  public static class First implements Tool {
    @Override
    public boolean initialize(ToolContext context) {
      System.out.println(name() + " starts");
      return true;
    }

    @Override
    public void finish() {
      System.out.println(name() + " ends");
    }
  }

  public static class Second extends First {}

  public static class Eager implements Tool {
    final Object task = ForkJoinTask.adapt(() -> {});
  }

  public static class Unborn implements Tool {
    public Unborn() {
      throw new IllegalStateException("no licence");
    }
  }

  public static class Stuck implements Tool {
    @Override
    public void finish() {
      while (true) {
        LockSupport.park();
      }
    }
  }
}
