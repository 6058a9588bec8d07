import java.util.stream.IntStream;

/** Runs a parallel stream for each line of its input. */
public class StreamPerLine {
  public static void main(String[] arguments) throws Exception {
    System.out.println("ready");
    for (int line = 1; System.in.read() >= 0; line++) {
      System.out.println("sum " + line + ": " + IntStream.range(0, 64).parallel().sum());
    }
  }
}
