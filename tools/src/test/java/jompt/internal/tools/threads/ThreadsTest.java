package jompt.internal.tools.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  @Test
  void aPendingInterruptNeitherCutsTheWaitShortNorIsLost() {
    Thread caller = Thread.currentThread();
    Thread endsOnceAwaited =
        new Thread(() -> await().until(() -> caller.getState() == Thread.State.TIMED_WAITING));
    endsOnceAwaited.start();

    caller.interrupt();
    boolean ended = Threads.awaitEnd(endsOnceAwaited, Duration.ofSeconds(30));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(ended).isTrue();
  }

  @Test
  void givesUpOnAThreadThatDoesNotEnd() {
    assertThat(Threads.awaitEnd(Thread.currentThread(), Duration.ofMillis(1))).isFalse();
  }
}
