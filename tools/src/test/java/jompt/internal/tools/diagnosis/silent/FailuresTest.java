package jompt.internal.tools.diagnosis.silent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.internal.tools.doctor.notes.Failure;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Site;
import org.junit.jupiter.api.Test;

class FailuresTest {
  private final Object future = new Object();
  private final Failures failures = new Failures(site -> 10);

  @Test
  void aFailureIsUnobservedOnlyOnceNobodyCanReadItAnyMore() {
    Failure collected = add(new IllegalStateException("lost"));
    Failure readLate = add(new IllegalStateException("read"));
    add(new IllegalStateException("left"));
    failures.settle(false, 0);
    assertThat(failures.diagnoses(0)).isEmpty();

    collected.clear();
    failures.settle(false, 0);
    assertThat(message()).startsWith("1 of the 10 tasks").contains("IllegalStateException: lost");

    readLate.markRead();
    failures.settle(true, 0);
    assertThat(message()).startsWith("2 of the 10 tasks");
  }

  @Test
  void theFindingEndsAWhileAfterTheLastFailure() {
    add(new IllegalStateException("lost")).clear();
    failures.settle(false, 0);
    assertThat(failures.diagnoses(Failures.RECENT_NANOS - 1)).hasSize(1);
    assertThat(failures.diagnoses(Failures.RECENT_NANOS)).isEmpty();
  }

  private record Copy(String type, String message, List<Site> frames) implements ExceptionCopy {}

  @Test
  void countsWhatItCannotFollow() {
    RuntimeException thrown = new RuntimeException();
    for (int i = 0; i < Failures.maxPending() + 3; i++) {
      add(thrown);
    }

    assertThat(failures.dropped()).isEqualTo(3);
  }

  @Test
  void aCountThatMayBeTooLowSaysSo() {
    add(new IllegalStateException("lost")).clear();
    failures.settle(false, 0);
    assertThat(message()).startsWith("1 of the 10 tasks");

    failures.noteLoss();

    assertThat(message()).startsWith("At least 1 of the 10 tasks");
  }

  private Failure add(Throwable thrown) {
    Failure failure =
        new Failure(
            future,
            new Copy(thrown.getClass().getName(), thrown.getMessage(), List.of()),
            Site.UNKNOWN,
            "worker",
            false);
    failures.add(failure, 0);
    return failure;
  }

  private String message() {
    assertThat(failures.diagnoses(0)).hasSize(1);
    return failures.diagnoses(0).get(0).finding().message();
  }
}
