package jompt.junit;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import jompt.junit.AgentLink.Diagnosis;
import org.jspecify.annotations.Nullable;

/** One call of a test or lifecycle method, and what is to be done about it as time passes. */
final class RunningTest {
  /** When its stack is first read. The time doubles from there. */
  private static final Duration FIRST_GLANCE = Duration.ofMillis(125);

  /** A look must be over before JUnit interrupts, so the last one starts this much earlier. */
  private static final Duration LEAD = Duration.ofSeconds(1);

  /** How long after its interrupt the doctor looks whether a test still hangs. */
  private static final Duration TIME_TO_UNWIND = Duration.ofSeconds(2);

  private final String name;
  private final Thread thread = Thread.currentThread();
  private final long startNanos = System.nanoTime();
  private final Optional<Duration> timeout;
  private final Duration stall;

  // Only the watchdog uses these.
  private final Deque<Duration> looksBeforeTimeout = new ArrayDeque<>();
  private Duration nextGlance = FIRST_GLANCE;
  private Duration nextStallLook;
  private List<StackTraceElement> lastStack = List.of();
  private boolean toldOfWait;
  private boolean toldOfFindings;

  private boolean isOver;
  private boolean isBeyondHelp;
  private @Nullable String explanation;
  private @Nullable String provenHang;

  RunningTest(String name, Optional<Duration> timeout, Duration stall) {
    this.name = name;
    this.timeout = timeout;
    this.stall = stall;
    nextStallLook = stall;
    timeout.ifPresent(
        limit -> {
          Duration lead = Collections.min(List.of(LEAD, limit.dividedBy(4)));
          // The earlier look stands in if a busy machine makes the last one late.
          looksBeforeTimeout.addAll(
              List.of(limit.minus(lead.multipliedBy(5).dividedBy(2)), limit.minus(lead)));
        });
  }

  /** Returns whether the doctor should look now. */
  boolean needsLook() {
    Duration age = age();
    boolean needed = age.compareTo(nextStallLook) >= 0;
    while (!looksBeforeTimeout.isEmpty() && age.compareTo(looksBeforeTimeout.getFirst()) >= 0) {
      looksBeforeTimeout.removeFirst();
      needed = true;
    }
    if (!needed && age.compareTo(nextGlance) >= 0) {
      nextGlance = age.multipliedBy(2);
      lastStack = List.of(thread.getStackTrace());
      return Timeouts.isInAssertion(lastStack);
    }
    return needed;
  }

  /** Returns for how long a look may watch, if it is to end in time for this test. */
  Duration patience() {
    return timeout.map(limit -> limit.dividedBy(16)).orElse(age().dividedBy(4));
  }

  /** Takes the answer of a look that began after this call did. */
  synchronized void consider(Diagnosis diagnosis) {
    if (isOver) {
      return;
    }
    Duration age = age();
    boolean junitWillInterrupt = timeout.filter(limit -> age.compareTo(limit) < 0).isPresent();
    String answer = "jompt looked after %s:\n%s".formatted(seconds(age), diagnosis.text());
    if (junitWillInterrupt || timeout.isEmpty()) {
      explanation = answer;
    }
    if (age.compareTo(nextStallLook) < 0) {
      return;
    }
    nextStallLook = age.plus(stall);
    boolean proven = diagnosis.provesHung(thread);
    tellIfStuck(answer, diagnosis.hasFindings(), proven);
    isBeyondHelp = proven && provenHang != null;
    if (proven && !junitWillInterrupt && provenHang == null) {
      provenHang = "%s hangs, and would never have ended.\n\n%s".formatted(name, answer);
      thread.interrupt();
      nextStallLook = age.plus(TIME_TO_UNWIND);
    }
  }

  /** Prints when it is first seen to be stuck, and once more if a finding comes later. */
  private void tellIfStuck(String answer, boolean hasFindings, boolean proven) {
    List<StackTraceElement> stack = List.of(thread.getStackTrace());
    boolean waits =
        !stack.isEmpty()
            && stack.equals(lastStack)
            && (thread.getState() != Thread.State.RUNNABLE || stack.get(0).isNativeMethod())
            && !isSleep(stack.get(0));
    lastStack = stack;
    if ((hasFindings && !toldOfFindings) || (waits && !toldOfWait)) {
      BuildLog.say(
          "%s %s. %s"
              .formatted(
                  name,
                  proven ? "hangs" : waits ? "is still waiting" : "is still running",
                  answer));
      toldOfWait = true;
      toldOfFindings = hasFindings;
    }
  }

  /** Ends it on its own thread, and fails it if it was interrupted for a proven hang. */
  synchronized void leave(@Nullable Throwable failure) {
    isOver = true;
    if (provenHang != null) {
      Thread.interrupted();
      throw new AssertionError(provenHang, failure);
    }
  }

  synchronized void abandon() {
    isOver = true;
  }

  synchronized boolean isOver() {
    return isOver;
  }

  /** Returns whether it is in a proven hang that an interrupt did not end. */
  synchronized boolean isBeyondHelp() {
    return isBeyondHelp;
  }

  /** Returns the latest answer from before JUnit's interrupt. */
  synchronized Optional<String> explanation() {
    return Optional.ofNullable(explanation);
  }

  String name() {
    return name;
  }

  private Duration age() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  private static boolean isSleep(StackTraceElement frame) {
    return frame.getClassName().equals("java.lang.Thread")
        && frame.getMethodName().startsWith("sleep");
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1e3);
  }
}
