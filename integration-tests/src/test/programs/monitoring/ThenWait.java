import java.util.Arrays;

/** Runs the main class args[0], then stays up to be scraped until its input closes. */
public class ThenWait {
  public static void main(String[] args) throws Exception {
    Class.forName(args[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    System.out.println("finished");
    System.in.read();
  }
}
