import java.util.concurrent.Phaser;

/** In each of two rounds, runs 1,500 threads whose names differ in more than digits. */
public class ManyNames {
  public static void main(String[] args) throws Exception {
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < 1_500; i++) {
        StringBuilder name = new StringBuilder("user-");
        Integer.toString(round * 1_500 + i).chars().forEach(digit -> name.append((char) (digit + 55)));
        Thread thread = new Thread(new Phaser(1)::arriveAndAwaitAdvance, name.toString());
        thread.start();
        thread.join();
      }
      System.out.println("round " + round);
      System.in.read();
    }
  }
}
