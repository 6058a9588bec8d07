package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

/** The command, on reports that real runs wrote. */
class CompareIT {
  @Test
  void theGateFailsOnARegressionAndOnNothingElse() {
    List<Child> runs =
        Stream.of("fast", "slow", "slow")
            .map(
                how ->
                    Program.named("recipes/Ledger")
                        .on(Jdk.current())
                        .quick()
                        .agent("report=r.json")
                        .args(how)
                        .start())
            .toList();
    List<Path> reports = runs.stream().map(run -> run.succeeded().file("r.json")).toList();

    Child worse = gate(reports.get(0), reports.get(1));
    assertThat(worse.exitCode()).as("%s", worse).isEqualTo(1);
    assertThat(worse.out())
        .containsPattern(
            "Waiting for the lock Ledger.*\\R.*\\R  mostly because of Ledger.auditUnderTheLock");
    assertThat(gate(reports.get(1), reports.get(2)).succeeded().out()).startsWith("No worse.");
    gate(reports.get(1), reports.get(0)).succeeded();

    Child refused = gate(reports.get(0), Project.ROOT.resolve("pom.xml"));
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).hasLineCount(1).contains("new.json is not a whole report");
  }

  private static Child gate(Path older, Path newer) {
    Path folder = Project.newFolder("gate");
    Project.write(folder.resolve("old.json"), Project.read(older));
    Project.write(folder.resolve("new.json"), Project.read(newer));
    String command =
        Recipe.under("compare.md", "Comparing two runs")
            .replace("java -jar jompt.jar", "\"$0\" -XX:TieredStopAtLevel=1 -jar \"$1\"");
    return Command.of("sh", "-c", command, Jdk.current().tool("java"), Project.JAR)
        .in(folder)
        .run();
  }
}
