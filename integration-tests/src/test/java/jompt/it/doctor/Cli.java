package jompt.it.doctor;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import org.awaitility.core.ConditionFactory;

/** Runs the command line, and waits for what it or the agent will show. */
final class Cli {
  private Cli() {}

  static Child run(Object... arguments) {
    return Command.jompt(Jdk.current(), arguments).run();
  }

  static ConditionFactory soon() {
    return await()
        .atMost(Duration.ofSeconds(60))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(250));
  }
}
