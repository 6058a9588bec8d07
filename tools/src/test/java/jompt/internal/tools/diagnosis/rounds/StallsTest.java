package jompt.internal.tools.diagnosis.rounds;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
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

  @Test
  void leavesAJvmAloneThatStandsStill() {
    Looks looks = looksAt(second -> second, Set.of());

    assertThat(looks.inspections).containsExactly(11, 21);
    assertThat(looks.glances).endsWith(21);
  }

  @Test
  void looksAgainAsSoonAsAThreadHasRun() {
    Looks looks = looksAt(second -> second < 50 ? second : second - 50, Set.of());

    assertThat(looks.inspections).containsExactly(11, 21, 50, 60);
    assertThat(looks.glances).containsSequence(21, 50, 51).endsWith(70);
  }

  @Test
  void keepsLookingWhileThreadsRun() {
    assertThat(looksAt(second -> second % 7, Set.of()).inspections)
        .containsExactly(11, 21, 31, 41, 51, 61, 71, 81);
  }

  @Test
  void repeatsAnInspectionThatLeftSomethingOpen() {
    assertThat(looksAt(second -> second, Set.of(21)).inspections).containsExactly(11, 21, 31);
  }

  private record Looks(List<Integer> glances, List<Integer> inspections) {}

  /** Returns the seconds of the looks at a wait that has lasted from the eleventh on. */
  private static Looks looksAt(IntUnaryOperator secondsStillAt, Set<Integer> leftOpenAt) {
    Stalls stalls = new Stalls(10 * SECOND);
    Looks looks = new Looks(new ArrayList<>(), new ArrayList<>());
    for (int second = 1; second <= 90; second++) {
      long now = second * SECOND;
      Set<Long> lasting = second < 11 ? Set.of() : Set.of(1L);
      if (stalls.callsForGlance(secondsStillAt.applyAsInt(second) * SECOND, now)) {
        looks.glances.add(second);
        if (stalls.callsForInspection(lasting, false, now)) {
          looks.inspections.add(second);
          stalls.inspected(lasting, now, 0);
          if (leftOpenAt.contains(second)) {
            stalls.reopen();
          }
        }
      }
    }
    return looks;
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
