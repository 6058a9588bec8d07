package jompt.internal.weaving.library;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.zip.ZipFile;
import jompt.internal.libraries.BuiltInIntegrations;
import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * The descriptions that one run of the agent has: the built-in ones, and those in the user's jars.
 */
public final class Integrations {
  /** A service file that cannot be read may fail again on every attempt. */
  private static final int MOST_FAILURES = 16;

  final List<DescribedLibrary> libraries = new ArrayList<>();

  private Integrations() {}

  static Integrations builtIn() {
    Integrations integrations = new Integrations();
    for (Integration integration : BuiltInIntegrations.all()) {
      integrations.libraries.add(new DescribedLibrary(integration.describe(), true));
    }
    return integrations;
  }

  /** Gives one line for each problem. A description replaces an earlier one of its name. */
  public static Integrations load(List<Path> jars, Consumer<String> problems) {
    Integrations integrations = builtIn();
    for (Path jar : jars) {
      integrations.add(jar, problem -> problems.accept("integration=" + jar + ": " + problem));
    }
    return integrations;
  }

  /** Returns their values of the label {@code rule}. */
  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (DescribedLibrary library : libraries) {
      names.add(library.name);
    }
    return names;
  }

  private void add(Path jar, Consumer<String> problems) {
    if (!Files.exists(jar)) {
      problems.accept("no such file (looked for " + jar.toAbsolutePath() + ")");
      return;
    }
    try (URLClassLoader loader =
        new URLClassLoader(
            "jompt-integration",
            new URL[] {jar.toUri().toURL()},
            ClassLoader.getPlatformClassLoader())) {
      if (!Files.isDirectory(jar)) {
        // A class loader would skip a damaged jar in silence.
        new ZipFile(jar.toFile()).close();
      }
      addAll(ServiceLoader.load(Integration.class, loader).iterator(), problems);
    } catch (IOException unreadable) {
      problems.accept("not a readable jar (" + unreadable.getMessage() + ")");
    }
  }

  private void addAll(Iterator<Integration> providers, Consumer<String> problems) {
    int found = 0;
    int failures = 0;
    while (failures < MOST_FAILURES) {
      try {
        if (!providers.hasNext()) {
          break;
        }
        Library library =
            Objects.requireNonNull(providers.next().describe(), "describe() returned null");
        libraries.removeIf(earlier -> earlier.name.equals(library.name()));
        libraries.add(new DescribedLibrary(library, false));
        found++;
      } catch (ServiceConfigurationError | LinkageError | RuntimeException failure) {
        failures++;
        Throwable cause = failure.getCause();
        problems.accept(
            "left out a description: " + failure + (cause == null ? "" : " (" + cause + ")"));
      }
    }
    if (found + failures == 0) {
      problems.accept(
          "it names no integration; list the class in META-INF/services/"
              + Integration.class.getName());
    }
  }
}
