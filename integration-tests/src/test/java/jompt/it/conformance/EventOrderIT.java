package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.order.OrderChecker;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The order rules hold on every scenario that ends, and on a short run of every workload. */
class EventOrderIT {
  private static final String LOG = "events.jsonl";

  @OnEachJdk
  void fourConstructs(Jdk jdk) {
    assertThat(counts(logged("scenarios/measured/FourConstructs", jdk).run()))
        .containsEntry("task_create", 255 + 1)
        .containsEntry("sync_region barrier_explicit", 3 * (20 + 30));
  }

  /** They mostly sleep, so they run side by side. */
  @Test
  void theOtherScenarios() {
    try (Child growingQueue = scenario("silent/GrowingQueue", 0);
        Child periodic = scenario("silent/PeriodicTaskDied", 1);
        Child unseenFailure = scenario("silent/UnseenFailure", 2);
        Child slowHolder = scenario("measured/SlowHolder", 0);
        Child straggler = scenario("measured/Straggler", 1);
        Child workAndSpan = scenario("measured/WorkAndSpan", 2)) {
      assertThat(counts(periodic)).containsEntry("task_create", 3).containsEntry("task_failed", 1);
      assertThat(counts(unseenFailure))
          .containsEntry("task_create", 10)
          .containsEntry("task_failed", 3);
      assertThat(counts(slowHolder)).containsKey("wait wait_lock");
      assertThat(counts(straggler)).containsEntry("sync_region barrier_explicit", 3 * 20);
      assertThat(counts(workAndSpan))
          .containsEntry("parallel_begin", 1)
          .containsEntry("task_create", 1 + 16);
      assertThat(counts(growingQueue))
          .containsEntry("task_create", 1200)
          .containsKey("task_schedule cancel");
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "BeamPhaser,  2000, 0, barrier_arrive",
    "ClojureFold, 1,    1, sync_region taskwait",
    "H2Hikari,    50,   2, mutex_acquired critical",
    "JettyLoad,   50,   2, wait wait_io",
    "PekkoRing,   500,  1, task_schedule switch",
    "WebGraphBfs, 1,    0, work single_executor"
  })
  @Tag("foreign")
  void workload(String name, int size, int turn, String typicalEvent) {
    Child child = logged("workloads/" + name, jdk(turn)).args(size).run();

    assertThat(counts(child)).containsKey(typicalEvent);
    assertThat(child.out()).contains("checksum=");
  }

  private static Child scenario(String name, int turn) {
    return logged("scenarios/" + name, jdk(turn)).start();
  }

  /** The JDKs take turns, to keep the suite short. {@code -Djdks=21} runs all on that one. */
  private static Jdk jdk(int turn) {
    List<Jdk> all = Jdk.all();
    return all.get(turn % all.size());
  }

  private static Jvm logged(String program, Jdk jdk) {
    return Program.named(program).on(jdk).agent("port=off", "events=" + LOG).quick();
  }

  private static Map<String, Integer> counts(Child child) {
    return OrderChecker.check(child.succeeded().file(LOG)).counts();
  }
}
