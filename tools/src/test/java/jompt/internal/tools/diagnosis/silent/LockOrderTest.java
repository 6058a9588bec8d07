package jompt.internal.tools.diagnosis.silent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.internal.tools.doctor.notes.Nesting;
import jompt.ompt.LockUse;
import jompt.ompt.Site;
import jompt.ompt.WaitId;
import org.junit.jupiter.api.Test;

/** A letter is a lock, in lower case if it is taken to read. */
class LockOrderTest {
  private record Lock(long value, String name) implements WaitId {}

  @Test
  void findsCirclesOfAnyLength() {
    assertThat(circlesOf("AB", "BA")).isEqualTo(1);
    assertThat(circlesOf("AB", "BC", "CA")).isEqualTo(1);
    assertThat(circlesOf("AB", "BC", "AC")).isZero();
  }

  @Test
  void aGateKeepsACircleOpenUnlessItIsSkippedOrOnlyRead() {
    assertThat(circlesOf("GAB", "GBA")).isZero();
    assertThat(circlesOf("GAB", "GBA", "BA")).isEqualTo(1);
    assertThat(circlesOf("gAB", "gBA")).isEqualTo(1);
  }

  @Test
  void readersDoNotBlockEachOther() {
    assertThat(circlesOf("aB", "Ba")).isZero();
    assertThat(circlesOf("aB", "BA")).isEqualTo(1);
  }

  @Test
  void oneThreadCannotDeadlockWithItself() {
    LockOrder order = new LockOrder();
    order.add(nesting(1, "AB"));
    order.add(nesting(1, "BA"));
    assertThat(order.diagnoses()).isEmpty();

    order.add(nesting(2, "BA"));
    assertThat(order.diagnoses()).hasSize(1);
  }

  @Test
  void theOldestStepsAreForgottenAndCounted() {
    LockOrder order = new LockOrder();
    order.add(nesting(1, "AB"));
    for (int i = 0; i < LockOrder.MAX_STEPS; i++) {
      LockUse other = new LockUse(new Lock(1000 + i, "other"), false);
      order.add(new Nesting(1, "t1", Site.UNKNOWN, List.of(use('C')), other));
    }
    assertThat(order.dropped()).isEqualTo(1);
    order.add(nesting(2, "BA"));
    assertThat(order.diagnoses()).isEmpty();
  }

  @Test
  void aLockWithManyPartnersHidesNoInversion() {
    LockOrder order = new LockOrder();
    for (int i = 0; i < 3000; i++) {
      LockUse other = new LockUse(new Lock(1000 + i, "other"), false);
      order.add(new Nesting(1, "t1", Site.UNKNOWN, List.of(other, use('A')), use('B')));
      order.add(new Nesting(1, "t1", Site.UNKNOWN, List.of(use('A')), other));
    }
    order.add(nesting(2, "BA"));
    assertThat(order.diagnoses()).isNotEmpty();
  }

  private static int circlesOf(String... threads) {
    LockOrder order = new LockOrder();
    for (int thread = 0; thread < threads.length; thread++) {
      for (int end = 2; end <= threads[thread].length(); end++) {
        order.add(nesting(thread, threads[thread].substring(0, end)));
      }
    }
    return order.diagnoses().size();
  }

  private static Nesting nesting(long thread, String locks) {
    List<LockUse> uses = locks.chars().mapToObj(LockOrderTest::use).toList();
    int last = uses.size() - 1;
    return new Nesting(
        thread, "t" + thread, Site.ofClass(locks), uses.subList(0, last), uses.get(last));
  }

  private static LockUse use(int letter) {
    return new LockUse(
        new Lock(Character.toUpperCase(letter), "lock"), Character.isLowerCase(letter));
  }
}
