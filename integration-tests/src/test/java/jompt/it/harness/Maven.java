package jompt.it.harness;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Runs Maven, and has its resolver find each program's libraries apart from every other's. */
public final class Maven {
  private static final String HOME = System.getProperty("it.maven.home");
  private static final Map<List<String>, List<Path>> RESOLVED = new HashMap<>();

  private static Context resolver;

  private Maven() {}

  /** Returns the local repository of the Maven that runs the tests. */
  public static Path repository() {
    String usual = System.getProperty("user.home") + "/.m2/repository";
    return Path.of(System.getProperty("it.maven.repository", usual));
  }

  /** Returns the Maven that runs the tests, with the same local repository. */
  public static Command command(Object... arguments) {
    return commandWithRepository(repository()).args(arguments);
  }

  /** Returns the Maven that runs the tests, with another local repository. */
  public static Command commandWithRepository(Path repository) {
    return Command.of(HOME == null ? "mvn" : HOME + "/bin/mvn", "--batch-mode")
        .args("-Dmaven.repo.local=" + repository)
        .env("MAVEN_OPTS", Command.C1_ONLY)
        .timeout(Duration.ofMinutes(10));
  }

  /** Returns the jars of some {@code group:artifact:version[:classifier]} and all they need. */
  public static synchronized List<Path> resolve(String... coordinates) {
    return RESOLVED.computeIfAbsent(List.of(coordinates), Maven::jarsOf);
  }

  private static List<Path> jarsOf(List<String> coordinates) {
    CollectRequest wanted =
        new CollectRequest(
            coordinates.stream().map(Maven::dependency).toList(),
            List.of(),
            resolver().remoteRepositories());
    wanted.setRootArtifact(new DefaultArtifact("jompt.it:libraries:1"));
    try {
      return resolver()
          .repositorySystem()
          .resolveDependencies(
              resolver().repositorySystemSession(), new DependencyRequest(wanted, null))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .filter(file -> file.toString().endsWith(".jar"))
          .toList();
    } catch (DependencyResolutionException failure) {
      throw new IllegalStateException("cannot resolve " + coordinates, failure);
    }
  }

  /** It runs in this JVM, with the user's settings. Starting Maven would take seconds each time. */
  private static Context resolver() {
    if (resolver == null) {
      ContextOverrides.Builder settings =
          ContextOverrides.create()
              .withUserSettings(true)
              .withLocalRepositoryOverride(repository())
              .withMavenSystemHomeOverride(HOME == null ? null : Path.of(HOME));
      resolver = Runtimes.INSTANCE.getRuntime().create(settings.build());
    }
    return resolver;
  }

  private static Dependency dependency(String coordinate) {
    String[] parts = coordinate.split(":", -1);
    String classifier = parts.length > 3 ? parts[3] : "";
    return new Dependency(
        new DefaultArtifact(parts[0], parts[1], classifier, "jar", parts[2]), "compile");
  }
}
