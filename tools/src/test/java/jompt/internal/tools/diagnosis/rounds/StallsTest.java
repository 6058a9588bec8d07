package jompt.internal.tools.diagnosis.rounds;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import jompt.ompt.waits.Glance;
import jompt.ompt.waits.Glance.Pause;
import jompt.ompt.waits.PoolLoad;
import org.junit.jupiter.api.Test;

class StallsTest {
  private static final long SECOND = 1_000_000_000L;

  @Test
  void inspectsNothingWhileEveryWaitIsANewOne() {
    assertThat(
            inspections(
                second -> new Glance(List.of(new Pause(1, second, true)), List.of(pool(second)))))
        .isEmpty();
  }

  @Test
  void inspectsAnEndlessJoinOnce() {
    assertThat(inspections(second -> new Glance(List.of(new Pause(1, 0, false)), List.of())))
        .containsExactly(11);
  }

  @Test
  void inspectsContentionAndAStandingQueueAfterEachStall() {
    assertThat(inspections(second -> new Glance(List.of(new Pause(1, 0, true)), List.of())))
        .containsExactly(11, 21, 31);
    assertThat(inspections(second -> new Glance(List.of(), List.of(pool(0)))))
        .containsExactly(11, 21, 31);
  }

  private static PoolLoad pool(long progress) {
    return new PoolLoad(1, "p", 1, 1, 5, progress, false, false);
  }

  /** Returns the seconds at which an inspection is called for, with a stall of ten. */
  private static List<Integer> inspections(IntFunction<Glance> glanceAt) {
    Stalls stalls = new Stalls(10 * SECOND);
    List<Integer> seconds = new ArrayList<>();
    for (int second = 1; second <= 40; second++) {
      stalls.observe(glanceAt.apply(second), second * SECOND);
      if (stalls.callsForInspection(List.of())) {
        stalls.inspected();
        seconds.add(second);
      }
    }
    return seconds;
  }
}
