package jompt.internal.tools.bottleneck;

import static jompt.internal.tools.simulation.Simulation.MILLIS;
import static jompt.internal.tools.simulation.Simulation.site;
import static jompt.internal.tools.simulation.StatisticsBuilder.after;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Hop;
import jompt.internal.tools.history.Row;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.WaitKind;
import org.junit.jupiter.api.Test;

class BottlenecksTest {
  private static final Identity WORKERS = Identity.named("workers");
  private static final Row.Traced BEHIND_A_SLEEPER =
      new Row.Traced(
          List.of(new Hop(WORKERS, WaitKind.LOCK, "index")),
          WORKERS,
          ThreadState.WAIT_SLEEP,
          "",
          List.of(site("reindex")));

  private final History history = new History(Duration.ofHours(1), () -> 1 << 20);

  @Test
  void samplesStandForTheTimeThatNoneCovered() {
    history.add(new Row.TracedTime(), 500 * MILLIS);
    history.add(BEHIND_A_SLEEPER, 1_500 * MILLIS, 1);
    history.read(after(1_000).build());

    assertThat(Bottlenecks.of(history.whole()).all())
        .extracting(Bottleneck::nanos)
        .containsExactly(3_000 * MILLIS);
  }

  @Test
  void aSampleThatAReadingCutsInTwoKeepsItsWeight() {
    history.add(new Row.TracedTime(), 500 * MILLIS);
    history.read(after(1_000).build());
    history.add(BEHIND_A_SLEEPER, 1_500 * MILLIS, 1);
    history.read(after(1_300).build());

    assertThat(Bottlenecks.of(history.latest(300 * MILLIS)).all())
        .extracting(Bottleneck::nanos)
        .containsExactly(1_500 * MILLIS);
  }
}
