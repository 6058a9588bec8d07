package jompt.internal.tools.diagnosis.silent;

import static org.assertj.core.api.Assertions.assertThat;

import jompt.internal.tools.doctor.notes.Failure;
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
    failures.settle(false);
    assertThat(failures.diagnoses()).isEmpty();

    collected.clear();
    failures.settle(false);
    assertThat(message()).startsWith("1 of the 10 tasks").contains("IllegalStateException: lost");

    readLate.markRead();
    failures.settle(true);
    assertThat(message()).startsWith("2 of the 10 tasks");
  }

  @Test
  void anExceptionWhoseMessageRecursesIsToldByItsClass() {
    add(new Circular());
    failures.settle(true);

    assertThat(message()).endsWith(Circular.class.getName() + ".");
  }

  /** The inherited {@code toString} asks for the message again. */
  private static final class Circular extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      return "failed: " + super.toString();
    }
  }

  @Test
  void countsWhatItCannotFollow() {
    RuntimeException thrown = new RuntimeException();
    for (int i = 0; i < Failures.MAX_PENDING + 3; i++) {
      add(thrown);
    }

    assertThat(failures.dropped()).isEqualTo(3);
  }

  private Failure add(Throwable thrown) {
    Failure failure = new Failure(future, thrown, Site.UNKNOWN, "worker", false);
    failures.add(failure);
    return failure;
  }

  private String message() {
    assertThat(failures.diagnoses()).hasSize(1);
    return failures.diagnoses().get(0).finding().message();
  }
}
