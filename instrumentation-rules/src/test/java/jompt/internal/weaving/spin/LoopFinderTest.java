package jompt.internal.weaving.spin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LoopFinderTest {
  @SuppressWarnings({"unused", "ThreadPriorityCheck"})
  private static final class Loops {
    final AtomicBoolean taken = new AtomicBoolean();
    final AtomicLong total = new AtomicLong();
    volatile int turn;
    volatile Loops next;
    int limit;
    long count;

    void spinsWithAHint(int me) {
      while (turn != me) {
        Thread.onSpinWait();
      }
    }

    void spinsBare() {
      while (!taken.compareAndSet(false, true)) {}
    }

    void spinsThroughAMethod(int me) {
      for (int turns = 0; !isTurnOf(me); turns++) {
        Thread.yield();
      }
    }

    String spinsOnAQueue(Queue<String> queue) {
      String item;
      while ((item = queue.poll()) == null) {}
      return item;
    }

    boolean isTurnOf(int me) {
      return turn == me;
    }

    void burnsTime(long end) {
      while (System.nanoTime() < end) {
        Thread.onSpinWait();
      }
    }

    void delays() {
      for (int i = 0; i < limit; i++) {
        Thread.onSpinWait();
      }
    }

    void countsUntilTold() {
      while (turn == 0) {
        count++;
      }
    }

    void retriesAnUpdate() {
      long seen;
      do {
        seen = total.get();
      } while (!total.compareAndSet(seen, 3 * seen));
    }

    Loops walksAList() {
      Loops last = this;
      while (last.next != null) {
        last = last.next;
      }
      return last;
    }

    void sleeps() throws InterruptedException {
      while (turn == 0) {
        Thread.sleep(1);
      }
    }
  }

  @Test
  void onlyLoopsThatCannotEndByThemselvesSpin() throws IOException {
    assertThat(LoopFinder.spinsIn(OriginalBytes.of(Loops.class)))
        .extracting(Loop::method)
        .containsExactlyInAnyOrder(
            "spinsWithAHint", "spinsBare", "spinsThroughAMethod", "spinsOnAQueue");
  }
}
