import java.util.logging.LogManager;

/** Chooses its log manager late, as application servers do, and prints the one that it got. */
public class OwnLogManager {
  public static class Manager extends LogManager {}

  public static void main(String[] args) throws Exception {
    System.out.println("waiting");
    System.in.read();
    System.setProperty("java.util.logging.manager", "OwnLogManager$Manager");
    System.out.println("got " + LogManager.getLogManager().getClass().getName());
  }
}
