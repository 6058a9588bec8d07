package jompt.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.OnEachJdkWithVirtualThreads;
import jompt.it.harness.Program;
import jompt.it.harness.SelfScraping;
import org.junit.jupiter.api.Test;

/** Resources and monitors are counted as locks are, and everything has a name that people know. */
class NamesAndResourcesIT {
  private static final Program WAREHOUSE = Program.named("counting/Warehouse");

  @OnEachJdk
  void onPlatformThreads(Jdk jdk) {
    try (Child child = WAREHOUSE.on(jdk).quick().agent().start()) {
      child
          .awaitOut("ready")
          .awaitMetrics(
              metrics -> {
                checkWaits(metrics);
                assertThat(metrics.labels("jompt_pool_size", "name"))
                    .containsExactlyInAnyOrder(
                        "mail", "report", "Warehouse.AUDITS", "Warehouse.openOffice");
                assertThat(metrics.value("jompt_pool_max_size", "name=mail")).isEqualTo(3);
                assertThat(metrics.value("jompt_pool_queue_capacity", "name=mail")).isEqualTo(7);
                assertThat(metrics.series("jompt_pool_max_size", "name=Warehouse.openOffice"))
                    .isEmpty();
                assertThat(metrics.series("jompt_pool_queue_capacity", "name=Warehouse.AUDITS"))
                    .isEmpty();
                assertThat(metrics.sum("jompt_threads", "pool=jompt-clerk-")).isEqualTo(14);
                assertThat(metrics.value("jompt_threads", "pool=main", "state=wait_io"))
                    .as("it reads its standard input")
                    .isEqualTo(1);
              });
    }
  }

  @OnEachJdkWithVirtualThreads
  void onVirtualThreads(Jdk jdk) {
    try (Child child =
        WAREHOUSE
            .on(jdk)
            .quick()
            .flags("-Djdk.virtualThreadScheduler.parallelism=10")
            .agent()
            .args("virtual")
            .start()) {
      child
          .awaitOut("ready")
          .awaitMetrics(
              metrics -> {
                checkWaits(metrics);
                assertThat(metrics.value("jompt_pool_max_size", "name=carriers")).isEqualTo(10);
              });
    }
  }

  private static void checkWaits(Metrics metrics) {
    assertThat(metrics.value("jompt_resource_capacity", "kind=semaphore"))
        .as("one that only carries signals is no resource")
        .isEqualTo(2);
    assertThat(metrics.value("jompt_resource_in_use")).isEqualTo(2);
    assertThat(metrics.value("jompt_resource_waiters")).isEqualTo(3);
    double blame = metrics.sum("jompt_resource_blame_seconds_total");
    assertThat(blame).isGreaterThan(3);
    assertThat(metrics.value("jompt_resource_blame_seconds_total", "site~forgetsADock") / blame)
        .isBetween(0.45, 0.6);
    assertThat(metrics.value("jompt_resource_blame_seconds_total", "site~Warehouse.unload") / blame)
        .isBetween(0.4, 0.55);

    assertThat(
            metrics.value(
                "jompt_lock_blame_seconds_total", "name=Warehouse.LEDGER", "site~Warehouse.lock("))
        .isPositive();
    double atMonitor = metrics.value("jompt_lock_wait_seconds_sum", "name=Warehouse.weigh");
    assertThat(atMonitor).isGreaterThan(3);
    assertThat(
            metrics.sum(
                "jompt_lock_blame_seconds_total", "name=Warehouse.weigh", "site~Warehouse.weigh"))
        .isCloseTo(atMonitor, withinPercentage(10));
  }

  @Test
  void threadsThatHaveComeAndGoneLeaveALivePoolItsName() {
    Metrics metrics =
        SelfScraping.printedBy(SelfScraping.run("scenarios/faults/WordThreadNames", Jdk.current()));

    assertThat(metrics.value("jompt_tasks_submitted_total", "pool~WordThreadNames.main"))
        .isEqualTo(1);
  }
}
