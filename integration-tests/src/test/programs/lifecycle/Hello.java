/** Prints a line. With an argument, exits with that code. */
public class Hello {
  public static void main(String[] args) {
    System.out.println("hello");
    if (args.length > 0) {
      System.exit(Integer.parseInt(args[0]));
    }
  }
}
