package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Maven;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recipes for Maven and Gradle, in projects that hold nothing else of jompt's. */
@Tag("foreign")
class BuildToolsIT {
  private static final String JUPITER = "org.junit.jupiter:junit-jupiter:5.14.5";
  private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher:1.14.5";

  /** Compiling the build script is most of the work, and these make it cheaper. */
  private static final String GRADLES_FLAGS =
      "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=192m -XX:+UseSerialGC -XX:MetaspaceSize=256m -Xms512m -Xmx1g";

  /** JUnit deletes the links in it, and never follows them. */
  @TempDir static Path repository;

  /** Makes a repository with the jars of this build, and links to all else in the usual one. */
  @BeforeAll
  static void install() throws IOException {
    Maven.resolve(JUPITER, LAUNCHER);

    try (DirectoryStream<Path> groups =
        Files.newDirectoryStream(Maven.repository(), group -> !group.endsWith("jompt"))) {
      for (Path group : groups) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    install("jompt-parent", Project.ROOT.resolve("pom.xml"), "pom");
    for (File module :
        Project.ROOT.toFile().listFiles(folder -> new File(folder, "pom.xml").exists())) {
      install(module.getName(), module.toPath().resolve("pom.xml"), "pom");
    }
    install("agent", Project.JAR, "jar");
    for (String module : List.of("junit-extension", "micrometer-binder", "ompt-bridge")) {
      install(module, Project.jarOf(module), "jar");
    }
  }

  /** The forks have no JVM arguments at all, as in most projects. */
  @Test
  void theExtensionAttachesInEachOfSurefiresForks() throws Exception {
    Path project = projectWithHungTests();
    Project.write(
        project.resolve("src/test/java/OtherTest.java"),
        "class OtherTest { @org.junit.jupiter.api.Test void isWatched() { jompt.ompt.Ompt.get(); } }");
    String jupiter =
        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>test</scope></dependency>"
            .formatted((Object[]) JUPITER.split(":"));
    Project.write(
        project.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>user</groupId><artifactId>user</artifactId><version>1</version>
          <properties><maven.compiler.release>17</maven.compiler.release></properties>
          <dependencies>%s%s</dependencies>
          <build><plugins>
            <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
            <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
            <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
          </plugins></build>
        </project>
        """
            .formatted(jupiter, Recipe.under("junit.md", "Maven")));

    Child build =
        Maven.commandWithRepository(repository)
            .args("test", "-DforkCount=2", "-DreuseForks=false")
            .in(project)
            .run();

    Path reports = project.resolve("target/surefire-reports");
    TestResults.assertHungTestsAreExplained(reports, build);
    assertThat(TestResults.in(reports).get("isWatched")).isEmpty();
    assertThat(build.exitCode()).isEqualTo(1);
  }

  /** These are the jars that the tests of Spring Boot and of a WAR put on the class path. */
  @Test
  void theBindersDependencyBringsTheApiAndNothingElse() {
    Path project = Project.newFolder("binder");
    Project.write(
        project.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>user</groupId><artifactId>user</artifactId><version>1</version>
          <dependencies>%s</dependencies>
        </project>
        """
            .formatted(Recipe.under("monitoring.md", "Your own Micrometer registry")));
    Maven.commandWithRepository(repository)
        .args(
            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
            "-Dmdep.outputFile=jars")
        .in(project)
        .run()
        .succeeded();

    assertThat(Project.read(project.resolve("jars")).split(File.pathSeparator))
        .extracting(jar -> Path.of(jar).getFileName())
        .containsExactly(
            Project.jarOf("micrometer-binder").getFileName(),
            Project.jarOf("ompt-bridge").getFileName());
  }

  @Test
  void theAgentAndTheExtensionRunUnderGradle() throws Exception {
    Path gradle = Requires.program("gradle");
    Path project = projectWithHungTests();
    Project.write(project.resolve("settings.gradle.kts"), "");
    Project.write(
        project.resolve("build.gradle.kts"),
        """
        plugins { java }
        dependencies {
          testImplementation("%s")
          testRuntimeOnly("%s")
        }
        tasks.test {
          useJUnitPlatform()
          include("HungTests.class")
          jvmArgs("-XX:TieredStopAtLevel=1")
        }
        %s
        %s
        """
            .formatted(
                JUPITER,
                LAUNCHER,
                Recipe.under("recipes.md", "Gradle"),
                Recipe.under("junit.md", "Gradle")));

    Child build =
        Command.of(
                gradle,
                "test",
                "--offline",
                "--no-daemon",
                "--no-watch-fs",
                "-Dmaven.repo.local=" + repository,
                "-Dorg.gradle.jvmargs=" + GRADLES_FLAGS)
            .env("GRADLE_USER_HOME", Project.CACHE.resolve("gradle-home").toString())
            .env("GRADLE_OPTS", GRADLES_FLAGS)
            .env("JAVA_HOME", Jdk.current().home().toString())
            .timeout(Duration.ofMinutes(8))
            .in(project)
            .run();

    TestResults.assertHungTestsAreExplained(project.resolve("build/test-results/test"), build);
    assertThat(project.resolve("build")).isDirectoryContaining("regex:.*jompt-\\d+\\.html");
  }

  private static Path projectWithHungTests() {
    Path project = Project.newFolder("build");
    Project.write(
        project.resolve("src/test/java/HungTests.java"),
        Project.read(Project.PROGRAMS.resolve("junit/HungTests.java")));
    Project.write(
        project.resolve("src/test/resources/junit-platform.properties"),
        Recipe.under("junit.md", "Switch it on")
            + String.join("\n", JUnitExtensionIT.SIDE_BY_SIDE));
    return project;
  }

  private static void install(String artifact, Path file, String type) throws IOException {
    Path folder =
        Files.createDirectories(repository.resolve("jompt/" + artifact + "/" + Project.version()));
    Files.copy(file, folder.resolve(artifact + "-" + Project.version() + "." + type));
  }
}
