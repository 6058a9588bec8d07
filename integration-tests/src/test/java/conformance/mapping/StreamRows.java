package conformance.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import jompt.it.order.LogEvent;
import org.junit.jupiter.api.Test;

/** Parallel streams and the JDK's other users of a root {@code CountedCompleter}. */
@SuppressWarnings("ReturnValueIgnored")
class StreamRows extends Stage {
  @Test
  void aStreamIsALoopWithADispatchForEachChunk() {
    Thread caller = run(() -> IntStream.range(0, 4).parallel().sum());

    assertThat(transcriptOf(caller))
        .startsWith(
            """
            parallel_begin R1 root requested=2 program
            implicit_task+ R1 I1 size=2 index=0
            """)
        .containsSubsequence("work+ loop_dynamic R1 I1\n", "work- loop_dynamic R1 I1\n")
        .endsWith("implicit_task- R1 I1\nparallel_end R1 root\n");
    assertFourChunksOf(caller);
  }

  @Test
  void aTaskThatForksItselfIsANewTaskEachTime() {
    Thread caller = run(() -> IntStream.range(0, 4).parallel().forEach(element -> {}));

    assertThat(events("task_create")).map(event -> event.number("task")).hasSize(3);
    assertFourChunksOf(caller);
  }

  private void assertFourChunksOf(Thread caller) {
    long region = events(caller, "parallel_begin").get(0).number("parallel");
    assertThat(events("dispatch"))
        .hasSize(4)
        .allMatch(chunk -> chunk.text("kind").equals("ws_loop_chunk"))
        .allMatch(chunk -> chunk.number("parallel") == region);
  }

  @Test
  void anEmptyStreamStillBeginsAndEndsItsLoop() {
    Thread caller = run(() -> IntStream.empty().parallel().sum());

    assertThat(transcriptOf(caller))
        .containsSubsequence(
            "parallel_begin R1", "work+ loop_dynamic R1", "work- loop_dynamic R1", "parallel_end");
  }

  @Test
  void aShortCircuitIsOneCancelAndTheTasksComplete() {
    run(() -> IntStream.range(0, 10_000).parallel().anyMatch(element -> element % 100 == 7));

    assertThat(events("cancel"))
        .singleElement()
        .satisfies(
            cancel -> assertThat(cancel.list("flags").toArray()).containsOnly("loop", "activated"));
    assertThat(events("task_schedule")).noneMatch(end -> end.text("status").equals("cancel"));
  }

  @Test
  void aFailedStreamEndsItsRegionWithoutWaitingForARunningMember() {
    Gate member = new Gate();
    Script stream =
        () -> {
          Thread caller = Thread.currentThread();
          IntStream.range(0, 2)
              .parallel()
              .forEach(
                  element -> {
                    if (Thread.currentThread() == caller) {
                      spinUntil(member::isReached);
                      throw new IllegalStateException();
                    }
                    member.pass();
                  });
        };

    Thread caller = run(() -> expect(IllegalStateException.class, stream));

    assertThat(transcriptOf(caller)).endsWith("implicit_task- R1 I1\nparallel_end R1 root\n");
    assertThat(events("task_schedule"))
        .map(event -> event.text("status"))
        .containsExactly("switch");
    member.open();
    await("the member's task", () -> events("task_schedule").size() == 2);
  }

  @Test
  void forEachOrderedTakesItsTurnsInsideOrdered() {
    AtomicInteger next = new AtomicInteger();

    run(
        () ->
            IntStream.range(0, 4)
                .parallel()
                .forEachOrdered(element -> next.compareAndSet(element, element + 1)));

    List<LogEvent> turns = ordered("mutex_acquired");
    assertThat(next).hasValue(4);
    assertThat(turns).hasSize(4).hasSameSizeAs(ordered("mutex_released"));
    assertThat(turns.stream().map(turn -> turn.number("wait_id")).distinct()).hasSize(1);
    assertThat(events("wait")).noneMatch(wait -> wait.text("state").equals("wait_ordered"));
  }

  private List<LogEvent> ordered(String name) {
    return events(name).stream().filter(event -> event.text("kind").equals("ordered")).toList();
  }

  @Test
  void parallelSortIsOneRegion() {
    int[] numbers = new Random(1).ints(100_000).toArray();

    assertOneRegionWithTasks(run(() -> Arrays.parallelSort(numbers)));
  }

  @Test
  void aBulkOperationOfAConcurrentMapIsOneRegion() {
    ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
    IntStream.range(0, 100).forEach(key -> map.put(key, key));

    assertOneRegionWithTasks(run(() -> map.forEach(1, (key, value) -> {})));
  }

  private void assertOneRegionWithTasks(Thread caller) {
    List<LogEvent> regions = events(caller, "parallel_begin");
    assertThat(regions).hasSize(1);
    assertThat(regions.get(0).text("site")).contains("StreamRows.java:");
    assertThat(events("task_create"))
        .isNotEmpty()
        .allMatch(task -> task.number("parallel") == regions.get(0).number("parallel"));
  }
}
