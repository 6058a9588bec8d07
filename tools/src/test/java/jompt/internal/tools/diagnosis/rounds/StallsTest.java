package jompt.internal.tools.diagnosis.rounds;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class StallsTest {
  private static final long SECOND = 1_000_000_000L;

  @Test
  void inspectsNothingWhileNothingLasts() {
    assertThat(inspections(0, second -> Set.of())).isEmpty();
  }

  @Test
  void inspectsWhatLastsAtOnceAndAgainAfterEachStall() {
    assertThat(inspections(0, second -> second < 11 ? Set.of() : Set.of(1L)))
        .containsExactly(11, 21, 31);
  }

  @Test
  void inspectsNewsAtOnce() {
    assertThat(inspections(0, second -> second < 4 ? Set.of(1L) : Set.of(1L, 2L)))
        .startsWith(1, 4, 14);
  }

  @Test
  void repeatsACostlyInspectionSeldom() {
    assertThat(inspections(SECOND / 20, second -> Set.of(1L))).containsExactly(1, 11, 21, 37);
  }

  /** Returns the seconds at which an inspection is called for, with a stall of ten. */
  private static List<Integer> inspections(long cost, IntFunction<Set<Long>> lastingAt) {
    Stalls stalls = new Stalls(10 * SECOND);
    List<Integer> seconds = new ArrayList<>();
    for (int second = 1; second <= 40; second++) {
      if (stalls.callsForInspection(lastingAt.apply(second), false, second * SECOND)) {
        stalls.inspected(lastingAt.apply(second), second * SECOND, cost);
        seconds.add(second);
      }
    }
    return seconds;
  }
}
