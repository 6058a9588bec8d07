/** Chooses in code how processes are started, starts one, and prints which way the JDK has taken. */
public class ChoosesItsLauncher {
  public static void main(String[] args) throws Exception {
    System.setProperty("jdk.lang.Process.launchMechanism", "fork");
    Process process = new ProcessBuilder("true").start();
    process.waitFor();
    var mechanism = process.getClass().getDeclaredField("launchMechanism");
    mechanism.setAccessible(true);
    System.out.println(mechanism.get(null));
  }
}
