package jompt.internal.model.counters;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.fixture.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerTest {
  private final World world = new World(false);
  private final Sampler sampler = Sampler.ofTasks();

  @Test
  void sparseEventsAreAllTimed() {
    assertThat(timedOf(10_000, 30_000)).isEqualTo(10_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1_000, 20_000})
  void denseOnesAreTimedEvery25To100Microseconds(int nanosApart) {
    int inAFifth = 200_000_000 / nanosApart;
    timedOf(inAFifth, nanosApart);

    assertThat(5 * timedOf(inAFifth, nanosApart)).isBetween(10_000, 41_000);
  }

  @Test
  void allAreTimedAgainOnceTheyAreSparse() {
    timedOf(100_000, 1_000);
    timedOf(1_000, 500_000);

    assertThat(timedOf(1_000, 500_000)).isEqualTo(1_000);
  }

  private int timedOf(int events, long nanosApart) {
    Clock clock = world.model.clock;
    int timed = 0;
    for (int i = 0; i < events; i++) {
      world.pass(nanosApart);
      if (!sampler.skips(clock)) {
        sampler.timed(clock, clock.now());
        timed++;
      }
    }
    return timed;
  }
}
