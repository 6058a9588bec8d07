package jompt.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stack is walked only once, so no other stack may be taken for it. */
class KnownWalksIT {
  @OnEachJdk
  void stacksThatAreNearlyAlikeKeepTheirOwnSites(Jdk jdk) {
    check(jdk);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:MaxJavaStackTraceDepth=40", "-XX:-StackTraceInThrowable"})
  void alsoWhereExceptionsGetLessOfTheStack(String flag) {
    check(Jdk.newest(), flag);
  }

  private static void check(Jdk jdk, String... flags) {
    try (Child child =
        Program.named("counting/AlikeStacks").on(jdk).quick().flags(flags).agent().start()) {
      Metrics metrics = child.awaitOut("done").scrape();

      for (String site :
          List.of(
              "Left.run(AlikeStacks.java:12)",
              "Left.run(AlikeStacks.java:13)",
              "Right.run(AlikeStacks.java:19)",
              "Right.run(AlikeStacks.java:20)")) {
        assertThat(metrics.sum("jompt_tasks_submitted_total", "pool=AlikeStacks$" + site))
            .as(site)
            .isEqualTo(3);
      }
    }
  }
}
