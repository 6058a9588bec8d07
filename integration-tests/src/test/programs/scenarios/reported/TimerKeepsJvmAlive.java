import java.util.Timer;
import java.util.TimerTask;

/**
 * Right answer: exit_blocked: main has returned, and a Timer with nothing left to do keeps the JVM
 * alive. After eu-emi/canl-java issue 11.
 */
public class TimerKeepsJvmAlive {
  static Timer refresher;

  static void refreshSoon() {
    refresher = new Timer("refresher");
    refresher.schedule(new TimerTask() {
      @Override
      public void run() {
        System.out.println("stuck");
      }
    }, 100);
  }

  public static void main(String[] args) {
    refreshSoon();
  }
}
