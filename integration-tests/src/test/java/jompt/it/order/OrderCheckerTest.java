package jompt.it.order;

import static jompt.it.order.Rule.ENDED_REGIONS;
import static jompt.it.order.Rule.FORMAT;
import static jompt.it.order.Rule.MEMBERS;
import static jompt.it.order.Rule.MUTEXES;
import static jompt.it.order.Rule.SCOPES_NEST;
import static jompt.it.order.Rule.SWITCHES;
import static jompt.it.order.Rule.TASK_LIFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OrderCheckerTest {
  /** Each line is a thread, an event and its keys. A region with two workers, and some locks. */
  private static final List<String> SOUND_LOG =
      """
      1 thread_begin type=initial name=main
      1 implicit_task endpoint=begin parallel=0 task=10 size=1 index=0 flags=[initial]
      1 parallel_begin parallel=5 task=10 site=s requested=3
      1 implicit_task endpoint=begin parallel=5 task=11 size=3 index=0 flags=[implicit]
      1 masked endpoint=begin parallel=5 task=11
      1 task_create task=12 parent=11 flags=[explicit] site=s
      1 task_create task=13 parent=11 flags=[explicit] site=s
      1 cancel task=13 flags=[discarded_task]
      1 task_schedule prior=13 status=cancel next=11
      1 masked endpoint=end parallel=5 task=11
      1 sync_region endpoint=begin kind=barrier_implicit_parallel parallel=5 task=11 wait_id=7
      1 sync_region_wait endpoint=begin kind=barrier_implicit_parallel parallel=5 task=11 wait_id=7
      1 wait endpoint=begin state=wait_barrier_implicit_parallel wait_id=7
      2 thread_begin type=worker name=first
      2 implicit_task endpoint=begin parallel=0 task=20 size=2 index=0 flags=[initial]
      2 implicit_task endpoint=begin parallel=5 task=21 size=3 index=1 flags=[implicit]
      2 task_schedule prior=21 status=switch next=12
      2 mutex_acquire kind=nest_lock wait_id=8 site=s impl=exclusive
      2 mutex_acquired kind=nest_lock wait_id=8 site=s
      2 nest_lock endpoint=begin wait_id=8
      2 nest_lock endpoint=end wait_id=8
      2 mutex_released kind=nest_lock wait_id=8 site=s
      2 mutex_acquire kind=lock wait_id=9 site=s impl=exclusive
      2 mutex_acquired kind=lock wait_id=9 site=s
      2 task_schedule prior=12 status=complete next=21
      3 thread_begin type=worker name=second
      3 implicit_task endpoint=begin parallel=0 task=30 size=2 index=1 flags=[initial]
      3 implicit_task endpoint=begin parallel=5 task=31 size=3 index=2 flags=[implicit]
      1 wait endpoint=end state=wait_barrier_implicit_parallel wait_id=7
      1 sync_region_wait endpoint=end kind=barrier_implicit_parallel parallel=5 task=11 wait_id=7
      1 sync_region endpoint=end kind=barrier_implicit_parallel parallel=5 task=11 wait_id=7
      1 implicit_task endpoint=end parallel=5 task=11 size=3 index=0 flags=[implicit]
      1 parallel_end parallel=5 task=10 site=s
      1 mutex_released kind=lock wait_id=9 site=s
      2 implicit_task endpoint=end parallel=0 task=21 size=3 index=1 flags=[implicit]
      2 implicit_task endpoint=end parallel=0 task=20 size=2 index=0 flags=[initial]
      2 thread_end
      3 implicit_task endpoint=end parallel=0 task=31 size=3 index=2 flags=[implicit]
      3 implicit_task endpoint=end parallel=0 task=30 size=2 index=1 flags=[initial]
      3 thread_end
      1 implicit_task endpoint=end parallel=0 task=10 size=1 index=0 flags=[initial]
      1 thread_end
      """
          .lines()
          .toList();

  @Test
  void passesASoundLog() {
    assertThat(check(SOUND_LOG).counts())
        .containsEntry("implicit_task", 6)
        .containsEntry("mutex_acquired lock", 1);
  }

  static IntStream lineIndexes() {
    return IntStream.range(0, SOUND_LOG.size());
  }

  @ParameterizedTest
  @MethodSource("lineIndexes")
  void failsWithoutAnyOneLine(int index) {
    List<String> log = new ArrayList<>(SOUND_LOG);
    log.remove(index);

    assertThatExceptionOfType(Rule.Violation.class).isThrownBy(() -> check(log));
  }

  static Stream<Arguments> damage() {
    return Stream.of(
        damage(FORMAT, "no lines", List::clear),
        damage(FORMAT, "a truncated line", log -> log.add("0 truncated")),
        damage(FORMAT, "half a line", log -> log.add("1 thread_end a=\"")),
        damage(FORMAT, "a missing key", replace(" requested=3", "")),
        damage(FORMAT, "time that falls", replace("2 thread_end", "2 thread_end t=0")),
        damage(SCOPES_NEST, "crossed scopes", swap("1 masked endpoint=end", "1 sync_region ")),
        damage(SCOPES_NEST, "an end of another kind", replace("end kind=barrier", "end kind=x")),
        damage(SCOPES_NEST, "an event after the end", log -> log.add("1 result_read task=12")),
        damage(SCOPES_NEST, "a wait in a wait", repeat("1 wait endpoint=begin")),
        damage(SCOPES_NEST, "a sync with no wait", remove("sync_region_wait", "1 wait ")),
        damage(SCOPES_NEST, "a thread that never ends", remove("3 thread_end")),
        damage(MEMBERS, "a member of no region", replace("=5 task=31", "=6 task=31")),
        damage(MEMBERS, "a shared index", replace("index=2", "index=1")),
        damage(MEMBERS, "an index at the size", replace("index=2", "index=3")),
        damage(MEMBERS, "a region begun twice", repeat("1 parallel_begin")),
        damage(TASK_LIFE, "a task created twice", repeat("1 task_create task=12")),
        damage(TASK_LIFE, "a run with no creation", remove("1 task_create task=12")),
        damage(TASK_LIFE, "a task that ends twice", repeat("2 task_schedule prior=12")),
        damage(TASK_LIFE, "a task that never ends", remove("1 cancel", "prior=13")),
        damage(TASK_LIFE, "a discarded task that runs", replace("next=12", "next=13")),
        damage(SWITCHES, "a switch from another task", replace("prior=21", "prior=20")),
        damage(SWITCHES, "a return to another task", replace("next=21", "next=20")),
        damage(SWITCHES, "a discard in another task", replace("next=11", "next=10")),
        damage(SWITCHES, "a child of another task", replace("parent=11", "parent=10")),
        damage(MUTEXES, "another mutex got", replace("=8 site=s impl", "=6 site=s impl")),
        damage(MUTEXES, "a release too many", repeat("2 mutex_released")),
        damage(MUTEXES, "a release with holds left", remove("nest_lock endpoint=end")),
        damage(MUTEXES, "another thread's release", replace("2 mutex_rel", "1 mutex_rel")),
        damage(MUTEXES, "a mutex never released", remove("1 mutex_released")),
        damage(ENDED_REGIONS, "a late end with a region", replace("=0 task=21", "=5 task=21")));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("damage")
  void namesTheRuleThatDamageBreaks(Rule rule, Consumer<List<String>> damage) {
    List<String> log = new ArrayList<>(SOUND_LOG);
    damage.accept(log);

    assertThatExceptionOfType(Rule.Violation.class)
        .isThrownBy(() -> check(log))
        .extracting(Rule.Violation::rule)
        .isEqualTo(rule);
  }

  private static Arguments damage(Rule rule, String name, Consumer<List<String>> damage) {
    return Arguments.of(rule, Named.of(name, damage));
  }

  private static Consumer<List<String>> replace(String text, String replacement) {
    return log -> log.replaceAll(line -> line.replace(text, replacement));
  }

  private static Consumer<List<String>> remove(String... texts) {
    return log -> log.removeIf(line -> Stream.of(texts).anyMatch(line::contains));
  }

  private static Consumer<List<String>> repeat(String start) {
    return log -> log.add(indexOf(start), log.get(indexOf(start)));
  }

  private static Consumer<List<String>> swap(String start, String otherStart) {
    return log -> Collections.swap(log, indexOf(start), indexOf(otherStart));
  }

  private static int indexOf(String start) {
    return lineIndexes().filter(i -> SOUND_LOG.get(i).startsWith(start)).findFirst().orElseThrow();
  }

  private static OrderChecker check(List<String> log) {
    return OrderChecker.check(IntStream.range(0, log.size()).mapToObj(i -> json(i, log.get(i))))
        .andAllMutexesReleased();
  }

  private static String json(int time, String line) {
    String keys =
        ("t=" + time + " thread=" + line.replaceFirst(" ", " event="))
            .replaceAll("([a-z_]+)", "\"$1\"")
            .replace('=', ':')
            .replace(' ', ',');
    return "{" + keys + "}";
  }
}
