package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;

/** Prints what a native callback costs. It is a measurement: no timing makes it fail. */
@Tag("long")
@Isolated("it measures")
class CallbackCostIT {
  private static final Map<String, Integer> CALLBACKS = Map.of("lock_pair", 3, "task", 7);

  @OnEachJdk
  void measure(Jdk jdk) {
    Program program = Program.named("native/CallbackCost");
    Map<String, Long> bare = new HashMap<>();
    Map<String, Long> inJava = new HashMap<>();
    Map<String, Long> inC = new HashMap<>();
    for (int round = 0; round < 3; round++) {
      keepBest(bare, program.on(jdk));
      keepBest(inJava, program.on(jdk).agent("mode=states", "tool=" + emptyJavaTool()));
      keepBest(inC, program.on(jdk).agent("mode=states", "tool=" + C.tool("empty_tool")));
    }

    assertThat(inC.keySet()).isEqualTo(CALLBACKS.keySet());
    CALLBACKS.forEach(
        (operation, callbacks) ->
            System.out.printf(
                "%s, %s: no agent %d ns, Java tool %d ns, native tool %d ns; the bridge adds %d ns a callback%n",
                jdk,
                operation,
                bare.get(operation),
                inJava.get(operation),
                inC.get(operation),
                (inC.get(operation) - inJava.get(operation)) / callbacks));
  }

  private static Path emptyJavaTool() {
    Path classes = Program.named("native/EmptyTool").classPath().get(0);
    Project.write(classes.resolve("META-INF/services/jompt.ompt.Tool"), "EmptyTool");
    return classes;
  }

  private static void keepBest(Map<String, Long> best, Jvm jvm) {
    C.printedValues(jvm.run().succeeded())
        .forEach((operation, nanos) -> best.merge(operation, Long.valueOf(nanos), Math::min));
  }
}
