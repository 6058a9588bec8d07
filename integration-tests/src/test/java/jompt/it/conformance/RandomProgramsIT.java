package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import conformance.random.RandomPrograms;
import conformance.random.Step;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import jompt.it.order.OrderChecker;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/**
 * The order rules hold on random programs. Shrinking would take a JVM a step, so it is off. The
 * {@code control_tool} line above a violation spells out its program.
 */
@PropertyDefaults(
    shrinking = ShrinkingMode.OFF,
    edgeCases = EdgeCasesMode.NONE,
    afterFailure = AfterFailureMode.RANDOM_SEED)
class RandomProgramsIT {
  private static final int PROGRAMS_PER_JVM = 500;
  private static final int DEPTH = 4;
  private static final String LOG = "events.jsonl";

  @Property(tries = 1, seed = "166")
  void withAFixedSeed(@ForAll("programs") List<Step> programs) throws IOException {
    checkOnEachJdk(programs);
  }

  @Property(tries = 10)
  @Tag("long")
  void withNewSeeds(@ForAll("programs") List<Step> programs) throws IOException {
    checkOnEachJdk(programs);
  }

  private static void checkOnEachJdk(List<Step> programs) throws IOException {
    Path file = Project.newFolder("programs").resolve("programs.ser");
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(new ArrayList<>(programs));
    }
    for (Jdk jdk : Jdk.all()) {
      Child child =
          Program.of(RandomPrograms.class)
              .on(jdk)
              .agent("port=off", "events=" + LOG)
              .flags("-Djava.util.concurrent.ForkJoinPool.common.parallelism=2")
              .args(file)
              .run()
              .succeeded();

      assertThat(child.out()).isEqualTo("ran " + PROGRAMS_PER_JVM + "\n");
      assertThat(child.errLines()).as("unplanned exceptions").isEqualTo(child.agentLines());
      assertThat(OrderChecker.check(child.file(LOG)).andAllMutexesReleased().counts())
          .as("what the programs did on %s", jdk)
          .containsKeys(
              "task_failed",
              "task_schedule cancel",
              "task_dependence",
              "nest_lock",
              "mutex_acquired ordered",
              "sync_region taskgroup",
              "work sections",
              "work single_executor",
              "barrier_register");
    }
  }

  @Provide
  Arbitrary<List<Step>> programs() {
    return nestingSteps(DEPTH).list().ofSize(PROGRAMS_PER_JVM);
  }

  private static Arbitrary<Step> nestingSteps(int depth) {
    Arbitrary<Step> leaves = steps(false, Arbitraries.just(List.of()));
    Arbitrary<Step> inside =
        depth == 1 ? leaves : Arbitraries.oneOf(leaves, nestingSteps(depth - 1));
    return steps(true, inside.list().ofMinSize(1).ofMaxSize(3));
  }

  private static Arbitrary<Step> steps(boolean nests, Arbitrary<List<Step>> inside) {
    List<Step.Kind> kinds =
        Stream.of(Step.Kind.values()).filter(kind -> kind.nests == nests).toList();
    return Combinators.combine(Arbitraries.of(kinds), Arbitraries.integers().between(0, 11), inside)
        .as(Step::new);
  }
}
