import java.util.concurrent.Phaser;

/**
 * Two parties pass N phases of a plain phaser, of one with an action and of a tiered one, mostly by
 * spinning. Prints "done", and stays up until its input is closed.
 */
public class DensePhases {
  static final int N = 20_000;

  static void plain() throws InterruptedException {
    Phaser phaser = new Phaser(2);
    pass(phaser, phaser);
  }

  static void withAction() throws InterruptedException {
    Phaser phaser =
        new Phaser(2) {
          @Override
          protected boolean onAdvance(int phase, int parties) {
            return false;
          }
        };
    pass(phaser, phaser);
  }

  static void tiered() throws InterruptedException {
    Phaser root = new Phaser();
    pass(new Phaser(root, 1), new Phaser(root, 1));
  }

  static void pass(Phaser own, Phaser others) throws InterruptedException {
    Thread other = new Thread(() -> arriveOften(others));
    other.start();
    arriveOften(own);
    other.join();
  }

  static void arriveOften(Phaser phaser) {
    for (int i = 0; i < N; i++) {
      phaser.arriveAndAwaitAdvance();
    }
  }

  public static void main(String[] args) throws Exception {
    plain();
    withAction();
    tiered();
    System.out.println("done");
    System.in.readAllBytes();
  }
}
