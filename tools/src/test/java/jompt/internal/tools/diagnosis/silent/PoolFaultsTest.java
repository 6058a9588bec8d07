package jompt.internal.tools.diagnosis.silent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.PoolLoad;
import org.junit.jupiter.api.Test;

class PoolFaultsTest {
  private static final long SECOND = 1_000_000_000L;

  @Test
  void aQueueThatKeepsGrowingIsToldWithItsRatesAndClearsWhenItStops() {
    List<String> messages = growthMessages(second -> 80 * Math.min(second, 6));

    assertThat(messages).hasSize(5);
    assertThat(messages.get(0))
        .contains(
            "from 0 to 400 tasks in 5 s",
            "about 100 tasks a second arrive",
            "1 thread finishes 20.");
  }

  @Test
  void aBatchASawtoothAndATrickleAreNoGrowth() {
    assertThat(growthMessages(second -> second < 3 ? 0 : 10_000 - 20 * second)).isEmpty();
    assertThat(growthMessages(second -> 500 * (second % 4))).isEmpty();
    assertThat(growthMessages(second -> second)).isEmpty();
    assertThat(growthMessages(second -> 30 * second, 0))
        .as("glances that meet only the peaks")
        .isEmpty();
  }

  @Test
  void manyPoolsOfOneSiteAreALeakUntilTheyGetWorkAgain() {
    LeakedPools leaks = new LeakedPools();

    assertThat(leaks.check(idlePools(10, 1), 0, false)).isEmpty();
    assertThat(leaks.check(idlePools(10, 1), 3 * SECOND, false))
        .as("used every few seconds")
        .isEmpty();
    assertThat(leaks.check(idlePools(10, 1), 6 * SECOND, false)).hasSize(1);
    assertThat(leaks.check(idlePools(10, 2), 7 * SECOND, false)).isEmpty();
    assertThat(leaks.check(idlePools(10, 2), 19 * SECOND, true)).isEmpty();
  }

  @Test
  void aFewPoolsOrUnusedOnesAreNoLeak() {
    assertThat(new LeakedPools().check(idlePools(9, 1), 0, true)).isEmpty();
    assertThat(new LeakedPools().check(idlePools(50, 0), 0, true)).isEmpty();
  }

  private static List<PoolLoad> idlePools(int count, long progress) {
    return LongStream.range(0, count)
        .mapToObj(id -> new PoolLoad(id, Identity.named("site"), 1, 0, 0, progress, false, false))
        .toList();
  }

  private static List<String> growthMessages(LongUnaryOperator queuedAt) {
    return growthMessages(queuedAt, Long.MAX_VALUE);
  }

  private static List<String> growthMessages(
      LongUnaryOperator queuedAt, long shortestBetweenGlances) {
    QueueGrowth growth = new QueueGrowth(pool -> shortestBetweenGlances);
    List<Diagnosis> found = new ArrayList<>();
    for (long second = 0; second < 30; second++) {
      PoolLoad pool =
          new PoolLoad(
              1,
              Identity.named("p"),
              1,
              1,
              queuedAt.applyAsLong(second),
              20 * second,
              false,
              false);
      found.addAll(growth.check(List.of(pool), second * SECOND));
    }
    return found.stream().map(diagnosis -> diagnosis.finding().message()).toList();
  }
}
