/** Gives the answer that a Java 11 gives when it is asked for its version. */
public class ClaimsJava11 {
  public static void main(String[] args) throws Exception {
    System.setProperty("java.specification.version", "11");
    System.out.println("open");
    System.in.read();
  }
}
