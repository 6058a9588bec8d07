package jompt.internal.model.threads;

import static jompt.internal.model.threads.CrowdPace.AMPLE_HEAP;
import static jompt.internal.model.threads.CrowdPace.SMALLEST_CROWD;
import static jompt.internal.model.threads.CrowdPace.THREADS_UNTIL_COMPILED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CrowdPaceTest {
  private static final long SMALL_HEAP = 300 << 20;

  private final CrowdPace pace = new CrowdPace();

  @Test
  void onlyTheGrowthOfACrowdIsPaced() {
    assertThat(yieldsWhileGrowingTo(5_000, SMALL_HEAP)).isEqualTo(5_000 - SMALLEST_CROWD);
    assertThat(yieldsWhileGrowingTo(5_000, SMALL_HEAP)).as("the same load again").isZero();
    assertThat(pace.asksToYield(5_000, false, SMALL_HEAP)).as("one that has no room").isTrue();
  }

  @Test
  void itEndsOnceTheJitHasHadItsTime() {
    assertThat(yieldsWhileGrowingTo(1_000_000, SMALL_HEAP)).isEqualTo(THREADS_UNTIL_COMPILED);
  }

  @Test
  void anAmpleHeapNeedsNone() {
    assertThat(yieldsWhileGrowingTo(50_000, AMPLE_HEAP)).isZero();
  }

  private long yieldsWhileGrowingTo(int threads, long freeHeap) {
    return IntStream.rangeClosed(1, threads)
        .filter(crowd -> pace.asksToYield(crowd, true, freeHeap))
        .count();
  }
}
