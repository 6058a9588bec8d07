import java.util.stream.IntStream;
import jompt.ompt.Ompt;

/** Sends the tools one command, between two parallel streams. */
public class Control {
  public static void main(String[] arguments) {
    IntStream.range(0, 64).parallel().sum();
    int answer = Ompt.get().controlTool(Integer.parseInt(arguments[0]), 20, 100L);
    IntStream.range(0, 64).parallel().sum();
    System.out.println("answer=" + answer);
  }
}
