package jompt.it.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Metrics;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example of {@code docs/integrations.md} from the page's text, outside the project. */
class IntegrationPageIT {
  private static final String PAGE = Project.read(Project.ROOT.resolve("docs/integrations.md"));
  private static final Pattern FILE = Pattern.compile("(?ms)^`(\\S+)`\\n```\\w+\\n(.*?)^```");

  @Test
  void theExampleShowsWhatThePageSays(@TempDir Path folder) throws IOException {
    try (Child child = build(folder, UnaryOperator.identity())) {
      List<Metrics.Sample> promised = Metrics.parse(block("prometheus")).samples();
      assertThat(promised).isNotEmpty();
      child.awaitMetrics(
          metrics -> {
            for (Metrics.Sample sample : promised) {
              String[] labels =
                  sample.labels().entrySet().stream().map(Object::toString).toArray(String[]::new);
              assertThat(metrics.value(sample.name(), labels))
                  .as("%s", sample)
                  .isEqualTo(sample.value());
            }
          });
      assertThat(child.succeeded().err()).doesNotContain("rule crew");
    }
  }

  @Test
  void aMistypedMethodLeavesTheWholeDescriptionOut(@TempDir Path folder) throws IOException {
    try (Child child = build(folder, text -> text.replace("\"assign\"", "\"asign\""))) {
      Metrics metrics = child.awaitErr(block("warning")).scrape();
      assertThat(metrics.value("jompt_rule_active", "rule=crew")).isZero();
      assertThat(metrics.series("jompt_tasks_finished_total", "name=crew")).isEmpty();
      assertThat(child.succeeded().err()).containsOnlyOnce("rule crew");
    }
  }

  @Test
  void aMistypedPackageIsToldAtExit(@TempDir Path folder) throws IOException {
    try (Child child =
        build(folder, text -> text.replace("\"com.acme.crew\"", "\"com.acme.crow\""))) {
      assertThat(child.succeeded().err()).contains("rule crew was never used", "com.acme.crow");
    }
  }

  /** Writes the page's files, runs its commands, and leaves the last one running. */
  private static Child build(Path folder, UnaryOperator<String> edit) throws IOException {
    Files.copy(Project.JAR, folder.resolve("jompt.jar"));
    FILE.matcher(PAGE)
        .results()
        .forEach(file -> Project.write(folder.resolve(file.group(1)), edit.apply(file.group(2))));
    List<String> lines = block("sh").lines().toList();
    for (String line : lines.subList(0, lines.size() - 1)) {
      command(line).in(folder).run().succeeded();
    }
    return command(lines.get(lines.size() - 1)).env("JOMPT_PORT", "0").in(folder).start();
  }

  private static Command command(String line) {
    String[] words = line.split(" ", -1);
    return Command.of(Jdk.current().tool(words[0]))
        .args((Object[]) Arrays.copyOfRange(words, 1, words.length));
  }

  private static String block(String language) {
    int start = PAGE.indexOf("```" + language + "\n") + language.length() + 4;
    return PAGE.substring(start, PAGE.indexOf("```", start));
  }
}
