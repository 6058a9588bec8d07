package jompt.internal.model.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.stream.IntStream;
import jompt.fixture.World;
import jompt.internal.model.objects.PoolRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StampsTest {
  private final World world = new World(false);
  private final Object executor = new Object();
  private final PoolRecord pool = world.pool(executor, 2);

  @ParameterizedTest
  @ValueSource(ints = {0, 30, 65})
  void aStampTellsItsOriginHoursLater(int minutesOfUptime) {
    world.pass(Duration.ofMinutes(minutesOfUptime).toNanos());
    long then = world.model.clock.coarse();
    long stamp = Stamps.of(Stamps.slotFor(pool, 7), then);
    assertThat(Stamps.originOf(world.model, stamp).forker()).isEqualTo(7);
    world.pass(Duration.ofHours(3).toNanos());

    assertThat(Stamps.originOf(world.model, stamp).coarseTime()).isCloseTo(then, within(1_024L));
  }

  @Test
  void aStampFromBeforeADetachMeansNothing() {
    long stamp = Stamps.of(Stamps.slotFor(pool, 0), 0);

    assertThat(Stamps.originOf(new World(false).model, stamp)).isNull();
  }

  @Test
  void workersNeverShareASlotAndAnEndedPoolGivesItsOwnBack() {
    int[] slots = IntStream.range(0, 5_000).map(index -> Stamps.slotFor(pool, index)).toArray();
    PoolRecord next = world.pool(this, 1);

    assertThat(IntStream.of(slots).filter(slot -> slot != Stamps.NONE))
        .hasSize(2_047)
        .doesNotHaveDuplicates();
    assertThat(Stamps.slotFor(pool, 3)).isEqualTo(slots[3]);
    assertThat(Stamps.slotFor(next, 0)).isEqualTo(Stamps.NONE);
    pool.end(world.thread("main"));
    assertThat(Stamps.slotFor(next, 0)).isNotEqualTo(Stamps.NONE);
    assertThat(pool.executor()).isSameAs(executor);
  }
}
