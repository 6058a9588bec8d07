package jompt.internal.model.locks;

import static jompt.fixture.World.MILLIS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import jompt.fixture.Holders;
import jompt.fixture.World;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;
import org.junit.jupiter.api.Test;

class LockBlameTest {
  private final World world = new World(false);
  private final Object lock = new Object();
  private final ThreadRecord holder = world.thread("holder");

  @Test
  void eachHolderPaysForItsOwnHoldNotOnlyTheOneThatWakes() {
    LockWait first = park("first");
    world.pass(40 * MILLIS);
    LockWait second = park("second");
    world.pass(60 * MILLIS);
    Holders.reindex(holder, first.thread);
    first.finish(true);
    world.pass(5 * MILLIS);
    Holders.lookup(first.thread, second.thread);
    second.finish(true);

    assertThat(blame())
        .containsExactlyInAnyOrderEntriesOf(Map.of("reindex", 160 * MILLIS, "lookup", 5 * MILLIS));
    assertThat(statistics().waitTime().count()).isEqualTo(2);
    assertThat(statistics().waitTime().sumNanos()).isEqualTo(165 * MILLIS);
    assertThat(statistics().waiters().stream().mapToLong(SiteShare::nanos).sum())
        .isEqualTo(165 * MILLIS);
  }

  @Test
  void aWaiterThatGaveUpIsNotBlamedOnALaterHolder() {
    LockWait impatient = park("impatient");
    world.pass(100 * MILLIS);
    impatient.finish(false);
    LockWait patient = park("patient");
    world.pass(10 * MILLIS);
    Holders.lookup(holder, patient.thread);
    patient.finish(true);

    assertThat(blame()).isEqualTo(Map.of("lookup", 10 * MILLIS));
    assertThat(statistics().waitTime().sumNanos()).isEqualTo(110 * MILLIS);
  }

  @Test
  void shortHoldsAreChargedInProportionAndNothingIsLost() {
    LockWait starved = park("starved");
    SplittableRandom random = new SplittableRandom(1);
    long total = 0;
    for (int hold = 0; hold < 20_000; hold++) {
      long longer = random.nextLong(180_000);
      long shorter = random.nextLong(20_000);
      world.pass(longer);
      Holders.reindex(holder, starved.thread);
      world.pass(shorter);
      Holders.lookup(holder, starved.thread);
      total += longer + shorter;
    }
    starved.finish(true);

    long blamed = blame().get("reindex") + blame().get("lookup");
    assertThat(blamed).isBetween(total - MILLIS, total);
    assertThat((double) blame().get("reindex") / blamed).isBetween(0.87, 0.93);
  }

  @Test
  void aPromptHandOverAfterASignalIsNoContention() {
    ThreadRecord consumer = awaitThenSignal();
    world.pass(10_000);
    Holders.lookup(holder, consumer);
    world.pass(5 * MILLIS);
    consumer.unwindTo(0);

    assertThat(world.ompt.statistics().locks()).isEmpty();
    assertThat(world.nanosIn("consumer", ThreadState.WAIT_CONDITION)).isEqualTo(30 * MILLIS);
  }

  @Test
  void aChainOfPromptHandOversAddsNothingToTheBlame() {
    ThreadRecord first = awaitThenSignal();
    ThreadRecord second = world.thread("second");
    ConditionWait.begin(second, new Object(), lock);
    ConditionWait.signal(holder, second.thread);
    world.pass(400_000);
    Holders.reindex(holder, first);
    first.unwindTo(0);
    world.pass(100_000);
    Holders.reindex(first, second);
    second.unwindTo(0);
    LockWait waiter = park("waiter");
    world.pass(10 * MILLIS);
    Holders.reindex(holder, waiter.thread);
    waiter.finish(true);

    assertThat(statistics().waitTime().sumNanos()).isEqualTo(10 * MILLIS);
    assertThat(blame()).isEqualTo(Map.of("reindex", 10 * MILLIS));
  }

  @Test
  void aWokenThreadThatWaitsForACoreIsBlamedOnNobody() {
    ThreadRecord consumer = awaitThenSignal();
    world.pass(200_000);
    Holders.lookup(holder, consumer);
    LockWait waiter = park("waiter");
    world.pass(10 * MILLIS);
    Holders.reindex(holder, waiter.thread);
    waiter.finish(true);
    consumer.unwindTo(0);

    assertThat(blame()).isEqualTo(Map.of("reindex", 10 * MILLIS));
    assertThat(statistics().waitTime().sumNanos()).isEqualTo(10 * MILLIS);
  }

  @Test
  void aWokenThreadThatLosesTheLockAgainWaitsForItsNewHolder() {
    ThreadRecord consumer = awaitThenSignal();
    Holders.lookup(holder, consumer);
    world.pass(2 * MILLIS);
    LockWait.begin(consumer, lock);
    Waits.blocks(consumer, ThreadState.WAIT_PARK, lock);
    world.pass(7 * MILLIS);
    Holders.reindex(holder, consumer);
    consumer.unwindTo(0);

    assertThat(blame()).isEqualTo(Map.of("reindex", 7 * MILLIS));
    assertThat(statistics().waitTime().sumNanos()).isEqualTo(7 * MILLIS);
  }

  @Test
  void aSignallerThatKeepsTheLockIsBlamed() {
    ThreadRecord consumer = awaitThenSignal();
    world.pass(50 * MILLIS);
    assertThat(world.ompt.isWaitingOn(consumer.thread, lock)).isTrue();
    assertThat(world.ompt.getState(consumer.thread).state()).isEqualTo(ThreadState.WAIT_LOCK);
    Holders.reindex(holder, consumer);
    consumer.unwindTo(0);

    assertThat(blame()).isEqualTo(Map.of("reindex", 50 * MILLIS));
    assertThat(statistics().waitTime().sumNanos()).isEqualTo(50 * MILLIS);
    assertThat(world.nanosIn("consumer", ThreadState.WAIT_LOCK)).isEqualTo(50 * MILLIS);
  }

  private ThreadRecord awaitThenSignal() {
    ThreadRecord consumer = world.thread("consumer");
    ConditionWait.begin(consumer, new Object(), lock);
    world.pass(30 * MILLIS);
    ConditionWait.signal(holder, consumer.thread);
    return consumer;
  }

  private LockWait park(String name) {
    LockWait wait = LockWait.begin(world.thread(name), lock);
    wait.blocks();
    return wait;
  }

  private LockStatistics statistics() {
    return world.ompt.statistics().locks().get(0);
  }

  private Map<String, Long> blame() {
    return statistics().holders().stream()
        .collect(
            Collectors.toMap(
                share -> share.frames().get(0).methodName(), SiteShare::nanos, Long::sum));
  }
}
