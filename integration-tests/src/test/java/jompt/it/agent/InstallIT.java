package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Maven;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the last commit twice, from clones, and uses the result from outside them. */
@Tag("long")
class InstallIT {
  private static final List<String> PUBLISHED =
      List.of(
          "agent/%1$s/agent-%1$s.jar",
          "ompt-bridge/%1$s/ompt-bridge-%1$s.jar",
          "ompt-bridge/%1$s/ompt-bridge-%1$s-sources.jar",
          "ompt-bridge/%1$s/ompt-bridge-%1$s-javadoc.jar",
          "micrometer-binder/%1$s/micrometer-binder-%1$s.jar");

  @TempDir Path folder;

  @Test
  void theArtifactsAreReproducibleAndTheSurefireRecipeWorks() throws IOException {
    Path installed = folder.resolve("repository/jompt");
    install("first");
    Path first = Files.move(installed, folder.resolve("first-build"));
    install("second clone");

    for (String pattern : PUBLISHED) {
      String artifact = pattern.formatted(Project.version());
      assertThat(Files.mismatch(first.resolve(artifact), installed.resolve(artifact)))
          .as(artifact)
          .isEqualTo(-1);
    }

    Path user = folder.resolve("user");
    Project.write(user.resolve("pom.xml"), pomWithTheRecipe());
    Project.write(
        user.resolve("src/test/java/AgentTest.java"),
        """
        public class AgentTest {
          public void testAgentIsThere() {
            jompt.ompt.Ompt.get().getState();
          }
        }
        """);
    assertThat(maven(user, "test").out()).contains("Tests run: 1, Failures: 0");
    try (Stream<Path> files = Files.list(user.resolve("target"))) {
      assertThat(files).anyMatch(file -> file.toString().matches(".*jompt-\\d+\\.html"));
    }
  }

  private void install(String name) throws IOException {
    Path clone = folder.resolve(name);
    Command.of(Requires.program("git"), "clone", Project.ROOT.toUri(), clone).run().succeeded();
    maven(clone, "install", "-Dmaven.test.skip", "-pl", "agent,micrometer-binder", "-am");
    Files.move(clone, folder.resolve(name + " moved away"));
  }

  /** Runs with a local repository of its own, which is filled from the usual one where possible. */
  private Child maven(Path project, Object... arguments) {
    String usual = Path.of(System.getProperty("it.maven.repository")).toUri().toString();
    String repository =
        "<id>usual</id><url>%s</url><releases><checksumPolicy>ignore</checksumPolicy></releases>"
                .formatted(usual)
            + "<snapshots><enabled>false</enabled></snapshots>";
    Path settings =
        Project.write(
            folder.resolve("settings.xml"),
            """
            <settings>
              <profiles><profile><id>usual</id>
                <repositories><repository>%1$s</repository></repositories>
                <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
              </profile></profiles>
              <activeProfiles><activeProfile>usual</activeProfile></activeProfiles>
            </settings>
            """
                .formatted(repository));
    return Maven.commandWithRepository(folder.resolve("repository"))
        .args("--settings", settings)
        .args(arguments)
        .in(project)
        .run()
        .succeeded();
  }

  private static String pomWithTheRecipe() {
    String page = Project.read(Project.ROOT.resolve("docs/recipes.md"));
    int start = page.indexOf("```xml") + "```xml".length();
    return """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>user</groupId><artifactId>user</artifactId><version>1</version>
          <properties>
            <maven.compiler.source>17</maven.compiler.source>
            <maven.compiler.target>17</maven.compiler.target>
          </properties>
          %s
        </project>
        """
        .formatted(page.substring(start, page.indexOf("```", start)));
  }
}
