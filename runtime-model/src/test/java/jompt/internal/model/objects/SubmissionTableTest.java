package jompt.internal.model.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import jompt.internal.model.counters.Drops;
import org.junit.jupiter.api.Test;

class SubmissionTableTest {
  private final Drops drops = new Drops();
  private final SubmissionTable table = new SubmissionTable(drops);
  private final Object task = new Object();

  @Test
  void oneObjectQueuedManyTimesIsTakenOldestFirst() {
    table.add(task, 1);
    table.add(task, 2);
    assertThat(table.take(task)).isEqualTo(1);
    table.add(task, 3);
    table.add(task, 4);

    assertThat(
            Arrays.asList(table.take(task), table.take(task), table.take(task), table.take(task)))
        .containsExactly(2, 3, 4, null);
  }

  @Test
  void repeatsOfOneObjectAreBoundedAndCounted() {
    table.setCapacity(10);

    assertThat(IntStream.range(0, 100).filter(i -> table.add(task, i)).count()).isEqualTo(11);
    assertThat(drops.read()).containsEntry("tasks", 89L);
  }

  @Test
  void racingThreadsNeitherLoseNorRepeatASubmission() {
    List<Object> taken =
        IntStream.range(0, 200_000)
            .parallel()
            .mapToObj(
                i -> {
                  table.add(task, i);
                  return table.take(task);
                })
            .toList();

    assertThat(new HashSet<>(taken)).hasSize(200_000).doesNotContainNull();
    assertThat(table.peek(task)).isNull();
  }

  @Test
  void aRecordGoesToTheRunThatHasItsTurn() {
    table.add(task, "first");
    table.addUnrecorded(task);
    table.addUnrecorded(task);
    table.add(task, "fourth");

    assertThat(IntStream.range(0, 5).mapToObj(run -> table.take(task)))
        .containsExactly("first", null, null, "fourth", null);
  }
}
