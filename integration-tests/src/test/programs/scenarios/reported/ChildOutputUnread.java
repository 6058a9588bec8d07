/**
 * Right answer: orphaned_wait: runTool waits for a child process, which waits for runTool to read
 * its output. After javalite/javalite issue 710.
 */
public class ChildOutputUnread {
  static int runTool() throws Exception {
    Process child = new ProcessBuilder("head", "-c", "1000000", "/dev/zero").start();
    System.out.println("stuck");
    child.waitFor();
    return child.getInputStream().readAllBytes().length;
  }

  public static void main(String[] args) throws Exception {
    System.out.println(runTool());
  }
}
