package jompt.internal.tools.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
  private static final long SECOND = 1_000_000_000L;

  /** The history's share of the least budget that there is. */
  private static final long MEMORY = 1_800_000;

  private final History history = new History(Duration.ofHours(1), () -> MEMORY);

  @Test
  void aRangeHasOnlyItsOwnBlame() {
    for (int second = 1; second <= 30; second++) {
      long burst = 1_000L * Math.max(0, Math.min(second, 15) - 10);
      history.read(
          StatisticsBuilder.after(second * 1_000L)
              .lock(
                  "index",
                  second,
                  second * 100L + burst,
                  StatisticsBuilder.share(second * 100L, Simulation.site("steady")),
                  StatisticsBuilder.share(burst, Simulation.site("burst")))
              .build());
    }

    Statistics during = new Range("20s", "15s").of(history).statistics();
    Statistics after =
        new Range(history.origin().plusSeconds(15).toString(), null).of(history).statistics();

    assertThat(during.uptimeNanos()).isEqualTo(5 * SECOND);
    assertThat(during.locks().get(0).waitTime().count()).isEqualTo(5);
    assertThat(during.locks().get(0).holders())
        .containsExactly(
            StatisticsBuilder.share(5_000, Simulation.site("burst")),
            StatisticsBuilder.share(500, Simulation.site("steady")));
    assertThat(after.locks().get(0).holders())
        .containsExactly(StatisticsBuilder.share(1_500, Simulation.site("steady")));
  }

  @Test
  void anHourOfABusyServiceFitsTheLeastBudgetAndLosesNoTime() {
    int seconds = 3_900;
    long mostBytes = 0;
    for (int second = 1; second <= seconds; second++) {
      for (int stack = 0; stack < 3; stack++) {
        history.add(newStack(3 * second + stack), SECOND, 1);
      }
      history.read(busyService(second));
      mostBytes = Math.max(mostBytes, history.bytes());
    }

    Excerpt hour = new Range("1h", null).of(history);
    assertThat(mostBytes).isLessThanOrEqualTo(MEMORY);
    assertThat(history.coarsened()).isPositive();
    assertThat(hour.nanos()).isBetween(3_540 * SECOND, 3_660 * SECOND);
    assertThat(hour.statistics().tasks())
        .hasSize(60)
        .allMatch(tasks -> tasks.completed() == 500 * hour.nanos() / SECOND);
    assertThat(history.latest(300 * SECOND).steps(1_000)).hasSize(300);
    assertThat(history.latest(10 * SECOND).nanosOf(Row.Sampled.class).keySet())
        .allMatch(stack -> stack.frames().size() == 40);
    assertThat(
            history.whole().nanosOf(Row.Sampled.class).values().stream()
                .mapToLong(Long::longValue)
                .sum())
        .isEqualTo(3L * seconds * SECOND);
  }

  @ParameterizedTest
  @CsvSource({
    "yesterday, , neither an instant",
    "-5s, , neither an instant",
    "10s, 20s, reversed",
    "90s, 80s, no longer kept",
    "90s, , no longer kept",
    "999999999d, , no longer kept",
    "+999999999-01-01T00:00:00Z, , in the future",
    ", 2001-01-01T00:00:00Z, no longer kept"
  })
  void aBadRangeIsToldWhatIsAvailable(String from, String to, String complaint) {
    History minute = new History(Duration.ofMinutes(1), () -> MEMORY);
    for (int second = 1; second <= 120; second++) {
      minute.read(StatisticsBuilder.after(second * 1_000L).build());
    }

    assertThatThrownBy(() -> new Range(from, to).of(minute))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(complaint)
        .hasMessageContaining("the history reaches from 2");
  }

  @Test
  void aRangeFromBeforeTheStartBeginsAtTheStart() {
    history.read(StatisticsBuilder.after(5_000).work(7).build());

    assertThat(new Range("90s", "0s").of(history).nanos()).isEqualTo(5 * SECOND);
  }

  @Test
  void withoutHistoryThereAreOnlyTotals() {
    History off = new History(Duration.ZERO, () -> MEMORY);
    off.read(StatisticsBuilder.after(5_000).work(7).build());

    assertThat(Range.WHOLE.of(off).statistics().pools()).hasSize(1);
    assertThatThrownBy(() -> new Range("1s", null).of(off)).hasMessageContaining("history=off");
  }

  /** Has 20 pools, 60 task sites and 20 locks, all of them busy all the time. */
  private static Statistics busyService(long second) {
    StatisticsBuilder service = StatisticsBuilder.after(second * 1_000);
    for (int i = 0; i < 20; i++) {
      service.pool(
          "pool " + i,
          Map.of(
              ThreadState.WORK_PARALLEL,
              second * 700,
              ThreadState.WAIT_LOCK,
              second * 300,
              ThreadState.IDLE,
              second * 9_000));
      service.lock(
          "lock " + i,
          second * 50,
          second * 300,
          StatisticsBuilder.share(second * 300, Simulation.site("hold" + i)));
    }
    for (int i = 0; i < 60; i++) {
      service.tasks("site " + i, second * 500, second * 200);
    }
    return service.build();
  }

  private static Row newStack(int number) {
    List<Site> frames = new ArrayList<>(Collections.nCopies(40, Simulation.site("caller")));
    frames.set(0, Simulation.site("method" + number));
    return new Row.Sampled(Identity.named("pool 0"), ThreadState.WORK_PARALLEL, List.of(), frames);
  }
}
