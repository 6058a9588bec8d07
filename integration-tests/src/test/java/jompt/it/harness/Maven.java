package jompt.it.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Runs Maven, and has it resolve each program's libraries apart from every other's. */
public final class Maven {
  public static final String BUILD_CLASSPATH =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

  private Maven() {}

  /** Returns the Maven that runs the tests, with the same local repository. */
  public static Command command(Object... arguments) {
    String usual = System.getProperty("user.home") + "/.m2/repository";
    return commandWithRepository(Path.of(System.getProperty("it.maven.repository", usual)))
        .args(arguments);
  }

  /** Returns the Maven that runs the tests, with another local repository. */
  public static Command commandWithRepository(Path repository) {
    String home = System.getProperty("it.maven.home");
    return Command.of(home == null ? "mvn" : home + "/bin/mvn", "--batch-mode")
        .args("-Dmaven.repo.local=" + repository)
        .env("MAVEN_OPTS", Command.C1_ONLY)
        .timeout(Duration.ofMinutes(10));
  }

  /** Returns the jars of some {@code group:artifact:version[:classifier]} and all they need. */
  public static synchronized List<Path> resolve(String... coordinates) {
    String name = Integer.toHexString(Arrays.hashCode(coordinates));
    Path folder = Project.TARGET.resolve("libraries").resolve(name);
    Path classPath = folder.resolve("classpath.txt");
    if (!Files.exists(classPath)) {
      Project.write(folder.resolve("pom.xml"), pom(coordinates));
      command("--quiet", BUILD_CLASSPATH, "-Dmdep.outputFile=" + classPath)
          .in(folder)
          .run()
          .succeeded();
    }
    return Arrays.stream(Project.read(classPath).split(File.pathSeparator)).map(Path::of).toList();
  }

  private static String pom(String... coordinates) {
    return """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>jompt.it</groupId><artifactId>libraries</artifactId><version>1</version>
          <dependencies>%s</dependencies>
        </project>
        """
        .formatted(Arrays.stream(coordinates).map(Maven::dependency).collect(Collectors.joining()));
  }

  private static String dependency(String coordinate) {
    String[] parts = coordinate.split(":", -1);
    return """
        <dependency>
          <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
          <classifier>%s</classifier>
        </dependency>
        """
        .formatted(parts[0], parts[1], parts[2], parts.length > 3 ? parts[3] : "");
  }
}
