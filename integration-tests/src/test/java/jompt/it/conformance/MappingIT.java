package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import conformance.JUnitMain;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.order.OrderChecker;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Runs the tests of {@code conformance.mapping}, which need the agent in their own JVM. */
class MappingIT {
  private static final String LOG = "events.jsonl";

  @TestFactory
  Stream<DynamicNode> rows() {
    return onEachJdk(
        2,
        "ThreadRows",
        "RegionRows",
        "StreamRows",
        "TaskRows",
        "TaskWaitRows",
        "CancellationRows",
        "BarrierRows",
        "LockRows",
        "MonitorRows",
        "WaitStateRows",
        "InquiryRows",
        "CallSiteRows");
  }

  @TestFactory
  Stream<DynamicNode> frameTable() {
    return onEachJdk(0, "FrameTableRows");
  }

  private static Stream<DynamicNode> onEachJdk(int commonParallelism, String... classes) {
    return Jdk.all().stream()
        .map(jdk -> dynamicContainer(jdk.toString(), tests(run(jdk, commonParallelism, classes))));
  }

  private static Child run(Jdk jdk, int commonParallelism, String... classes) {
    return Program.of(JUnitMain.class)
        .on(jdk)
        .agent("port=off")
        .flags(
            "-Djompt.events=" + LOG,
            "-Djava.util.concurrent.ForkJoinPool.common.parallelism=" + commonParallelism)
        .quick()
        .args(Stream.of(classes).map(name -> "conformance.mapping." + name).toArray())
        .run();
  }

  private static Stream<DynamicNode> tests(Child child) {
    return Stream.concat(
        ChildTests.of(child),
        Stream.of(
            dynamicTest("the log is in order", () -> OrderChecker.check(child.file(LOG))),
            dynamicTest(
                "the JVM printed no warning",
                () -> assertThat(child.errLines()).isEqualTo(child.agentLines()))));
  }
}
