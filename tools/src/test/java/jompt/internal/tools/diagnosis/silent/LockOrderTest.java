package jompt.internal.tools.diagnosis.silent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import jompt.internal.tools.doctor.notes.HeldLocks;
import jompt.internal.tools.doctor.notes.Nesting;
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
  void aThreadReportsEachNestingOnceAndNoAttemptThatCannotBlock() {
    HeldLocks locks = new HeldLocks();
    assertThat(locks.request(lock('A'), false, true)).isFalse();
    locks.acquired(lock('A'));

    assertThat(locks.request(lock('A'), false, true)).isFalse();
    assertThat(locks.request(lock('B'), false, false)).isFalse();
    assertThat(locks.request(lock('B'), false, true)).isTrue();
    assertThat(locks.request(lock('B'), false, true)).isFalse();
    locks.released(lock('A'));
    assertThat(locks.request(lock('C'), false, true)).isFalse();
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
    int last = locks.length() - 1;
    WaitId[] held = new WaitId[last];
    Arrays.setAll(held, i -> lock(locks.charAt(i)));
    boolean[] reads = new boolean[last];
    for (int i = 0; i < last; i++) {
      reads[i] = Character.isLowerCase(locks.charAt(i));
    }
    char wanted = locks.charAt(last);
    return new Nesting(
        thread,
        "t" + thread,
        Site.ofClass(locks),
        lock(wanted),
        Character.isLowerCase(wanted),
        held,
        reads);
  }

  private static WaitId lock(char letter) {
    return new Lock(Character.toUpperCase(letter), "lock");
  }
}
