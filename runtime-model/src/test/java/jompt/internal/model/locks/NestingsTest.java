package jompt.internal.model.locks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.fixture.World;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.LockUse;
import jompt.ompt.OmptThread;
import jompt.ompt.Site;
import jompt.ompt.Tool;
import org.junit.jupiter.api.Test;

class NestingsTest {
  private final List<String> reports = new ArrayList<>();
  private final Map<Long, String> letters = new HashMap<>();
  private final World world =
      new World(
          true,
          new Tool() {
            @Override
            public void lockNesting(OmptThread thread, List<LockUse> held, LockUse wanted) {
              reports.add(
                  held.stream().map(NestingsTest.this::letterOf).collect(Collectors.joining())
                      + ">"
                      + letterOf(wanted));
            }
          });
  private final ThreadRecord thread = world.thread("nester");
  private final Object a = lock("A");
  private final Object b = lock("B");
  private final Object c = lock("C");

  @Test
  void aLockThatIsTakenAloneOrAgainGetsNoRecord() {
    Object lone = new Object();
    nest(lone, lone);

    assertThat(reports).isEmpty();
    assertThat(world.model.objects.find(lone)).isNull();
  }

  @Test
  void eachCombinationIsReportedOnce() {
    for (int round = 0; round < 500; round++) {
      nest(a, b);
      nest(b, a);
      nest(a, b, c);
    }

    assertThat(reports).containsExactly("A>B", "B>A", "AB>C");
  }

  @Test
  void aLockThatIsHeldTwiceIsNamedOnceAndStaysHeldAfterOneRelease() {
    Nestings.request(thread, a, false);
    Nestings.request(thread, a, false);
    nest(b);
    Nestings.release(thread, a);
    nest(c);

    assertThat(reports).containsExactly("A>B", "A>C");
  }

  @Test
  void aTryLockAsksForNothingButIsHeld() {
    Nestings.request(thread, a, false);
    Nestings.gotWithoutRisk(thread, b, true);
    Nestings.release(thread, a);
    nest(c);

    assertThat(reports).containsExactly("b>C");
  }

  @Test
  void waitingOnAnOuterLockAsksForItAgainUnderTheInnerOne() {
    Nestings.request(thread, a, false);
    Nestings.request(thread, b, false);
    ConditionWait.begin(thread, new Object(), a).close();

    assertThat(reports).containsExactly("A>B", "B>A");
  }

  @Test
  void aPlaceThatNestsEverNewLocksIsLimitedAndStarvesNoOther() {
    for (int i = 0; i < 1000; i++) {
      thread.callSite = new CallSite(CallSite.Kind.MUTEX, Site.UNKNOWN);
      nest(a, new Object());
    }
    assertThat(reports).hasSize(64);

    nest(b, c);
    assertThat(reports).hasSize(65).endsWith("B>C");

    world.pass(100 * World.MILLIS);
    thread.callSite = new CallSite(CallSite.Kind.MUTEX, Site.UNKNOWN);
    nest(a, c);
    assertThat(reports).endsWith("A>C");
    assertThat(world.ompt.statistics().dropped()).containsEntry("lock_orders", 1000L - 64);
  }

  private void nest(Object... locks) {
    Stream.of(locks).forEach(lock -> Nestings.request(thread, lock, false));
    Stream.of(locks).forEach(lock -> Nestings.release(thread, lock));
  }

  private Object lock(String letter) {
    Object lock = new Object();
    letters.put(world.ompt.waitIdOf(lock).value(), letter);
    return lock;
  }

  private String letterOf(LockUse use) {
    String letter = letters.getOrDefault(use.lock().value(), "?");
    return use.shared() ? letter.toLowerCase(Locale.ROOT) : letter;
  }
}
