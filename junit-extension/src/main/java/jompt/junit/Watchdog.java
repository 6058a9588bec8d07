package jompt.junit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import jompt.junit.AgentLink.Diagnosis;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The one thread in a JVM that asks the doctor. Each look serves all tests that are running. */
final class Watchdog {
  private static final Duration DEFAULT_STALL = Duration.ofSeconds(10);
  private static final Duration LONGEST_LOOK = Duration.ofMillis(200);
  private static final long TICK_MILLIS = 10;
  private static final long PATIENCE_MILLIS = 10_000;

  private static boolean triedToStart;
  private static Optional<Watchdog> instance = Optional.empty();

  private final AgentLink agent;
  private final Duration stall;
  private final Set<RunningTest> running = ConcurrentHashMap.newKeySet();
  private volatile long lastStartNanos = System.nanoTime();

  private Watchdog(AgentLink agent, Duration stall) {
    this.agent = agent;
    this.stall = stall;
  }

  /** Returns the watchdog, or nothing if there is no agent and none can be attached. */
  static synchronized Optional<Watchdog> start(ExtensionContext context) {
    if (!triedToStart) {
      triedToStart = true;
      instance =
          AgentLink.find()
              .or(SelfAttach::attach)
              .flatMap(agent -> new Watchdog(agent, stallIn(context)).begin());
    }
    return instance;
  }

  /** Begins to watch a call that the current thread is about to make. */
  RunningTest watch(String name, Optional<Duration> timeout) {
    RunningTest test = new RunningTest(name, timeout, stall);
    running.add(test);
    lastStartNanos = System.nanoTime();
    return test;
  }

  /**
   * Looks now, for a time-out that came before any look. A hang that no interrupt ends still shows.
   */
  Optional<String> explainAfterwards() {
    return ask(LONGEST_LOOK)
        .map(
            diagnosis ->
                "jompt could look only after JUnit's interrupt, which may have ended the wait:\n"
                    + diagnosis.text());
  }

  private Optional<Watchdog> begin() {
    try {
      // The first look loads the doctor, which would take longer than a short time-out.
      agent.ask(Duration.ZERO);
      agent.newUnwatchedThread("jompt-junit", this::run).start();
      return Optional.of(this);
    } catch (ReflectiveOperationException failure) {
      BuildLog.say(
          "hung tests will not be explained. Give the agent and the extension the same version. ("
              + failure
              + ")");
      return Optional.empty();
    }
  }

  private void run() {
    while (true) {
      pause(TICK_MILLIS);
      running.removeIf(RunningTest::isOver);
      List<RunningTest> tests = List.copyOf(running);
      List<Duration> patience =
          tests.stream()
              .filter(RunningTest::needsLook)
              .map(RunningTest::patience)
              .collect(Collectors.toCollection(ArrayList::new));
      if (!patience.isEmpty()) {
        patience.add(LONGEST_LOOK);
        ask(Collections.min(patience))
            .ifPresentOrElse(
                diagnosis -> tests.forEach(test -> test.consider(diagnosis)),
                () -> pause(stall.toMillis()));
        endJvmIfNothingCanGoOn();
      }
    }
  }

  /** No thread can be taken out of such a wait, so the only way to fail the build is to exit. */
  private void endJvmIfNothingCanGoOn() {
    List<RunningTest> tests = running.stream().filter(test -> !test.isOver()).toList();
    if (tests.isEmpty()
        || !tests.stream().allMatch(RunningTest::isBeyondHelp)
        || System.nanoTime() - lastStartNanos < stall.toNanos()) {
      return;
    }
    tests.forEach(
        test ->
            BuildLog.say(
                test.name() + " failed: its hang is proven, and an interrupt did not end it."));
    BuildLog.say(
        "ending this JVM, which could never finish. With @Timeout(threadMode = SEPARATE_THREAD), the other tests would go on.");
    new Thread(() -> System.exit(1), "jompt-junit-exit").start();
    pause(PATIENCE_MILLIS);
    // A shutdown hook is caught in the hang too.
    Runtime.getRuntime().halt(1);
  }

  private Optional<Diagnosis> ask(Duration between) {
    try {
      return agent.ask(between);
    } catch (ReflectiveOperationException failure) {
      return Optional.of(
          new Diagnosis(
              "The doctor failed: " + Objects.requireNonNullElse(failure.getCause(), failure),
              false,
              Set.of()));
    }
  }

  private static Duration stallIn(ExtensionContext context) {
    Optional<String> text =
        context
            .getConfigurationParameter("jompt.stall")
            .or(() -> Optional.ofNullable(System.getenv("JOMPT_STALL")));
    Optional<Duration> stall = text.flatMap(Timeouts::parse);
    if (text.isPresent() && stall.isEmpty()) {
      BuildLog.say("ignored jompt.stall: it must be a duration, such as 10s");
    }
    return stall.orElse(DEFAULT_STALL);
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException ignored) {
      // Some tests interrupt every thread, and the next ones still need watching.
    }
  }
}
