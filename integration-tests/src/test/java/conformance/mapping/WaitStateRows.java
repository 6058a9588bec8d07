package conformance.mapping;

import static java.net.InetAddress.getLoopbackAddress;
import static jompt.ompt.ThreadState.WAIT_CONDITION;
import static jompt.ompt.ThreadState.WAIT_IO;
import static jompt.ompt.ThreadState.WAIT_LATCH;
import static jompt.ompt.ThreadState.WAIT_PARK;
import static jompt.ompt.ThreadState.WAIT_SEMAPHORE;
import static jompt.ompt.ThreadState.WAIT_SLEEP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Selector;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import jompt.ompt.ThreadState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** The wait states that are Java's own. Each wait is reported once. */
class WaitStateRows extends Stage {
  @Test
  void latch() {
    CountDownLatch latch = named("it", new CountDownLatch(1));
    assertOneWait(WAIT_LATCH, "it", () -> expect(InterruptedException.class, latch::await));
  }

  @Test
  void semaphore() {
    Semaphore none = named("it", new Semaphore(0));
    assertOneWait(WAIT_SEMAPHORE, "it", () -> expect(InterruptedException.class, none::acquire));
  }

  @Test
  void sleep() {
    Script sleep = () -> Thread.sleep(60_000);
    assertOneWait(WAIT_SLEEP, "@", () -> expect(InterruptedException.class, sleep));
  }

  @Test
  void parkWithABlocker() {
    Object blocker = named("it", new Object());
    assertOneWait(WAIT_PARK, "it", () -> LockSupport.park(blocker));
  }

  @Test
  void parkWithoutABlocker() {
    assertOneWait(WAIT_PARK, "@", () -> LockSupport.parkNanos(60_000_000_000L));
  }

  @Test
  void takeFromAQueue() {
    BlockingQueue<String> empty = new LinkedBlockingQueue<>();
    assertOneWait(WAIT_CONDITION, "@", () -> expect(InterruptedException.class, empty::take));
  }

  private void assertOneWait(ThreadState state, String waitId, Script untilInterrupted) {
    Thread waiter = start(untilInterrupted);
    observe(waiter, state);
    long inquired = ompt.getState(waiter).waitId().value();
    waiter.interrupt();

    assertThat(transcriptOf(waiter, "wait"))
        .isEqualTo(
            """
            wait+ %1$s%2$s
            * %1$s %3$s | root -E
            wait- %1$s%2$s
            """
                .formatted(state.omptName(), waitId.equals("@") ? "" : " " + waitId, waitId));
    assertThat(events(waiter, "wait")).allMatch(wait -> wait.number("wait_id") == inquired);
  }

  @Test
  void socketAcceptAndRead() throws IOException {
    assertSocketWaits(Thread::new);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void socketAcceptAndReadOnAVirtualThread() throws Exception {
    assertSocketWaits(NewerJdk.virtualThreads());
  }

  private void assertSocketWaits(ThreadFactory threads) throws IOException {
    Gate accepted = new Gate();
    try (ServerSocket server = new ServerSocket(0, 1, getLoopbackAddress())) {
      Thread reader =
          start(
              threads,
              () -> {
                try (Socket socket = server.accept()) {
                  probe();
                  accepted.pass();
                  socket.getInputStream().read();
                }
              });
      awaitIo(reader);
      try (Socket unusedClient = new Socket(getLoopbackAddress(), server.getLocalPort())) {
        accepted.awaitReached();
        accepted.open();
        awaitIo(reader);
      }

      assertThat(transcriptOf(reader)).isEqualTo("* work_serial | root --\n");
    }
  }

  @Test
  void select() throws IOException {
    try (Selector selector = Selector.open()) {
      Thread selecting = start(selector::select);
      awaitIo(selecting);
      selector.wakeup();

      assertThat(transcriptOf(selecting, "wait")).isEqualTo("wait+ wait_io\nwait- wait_io\n");
    }
  }

  private void awaitIo(Thread thread) {
    await("wait_io", () -> ompt.getState(thread).state() == WAIT_IO);
  }
}
