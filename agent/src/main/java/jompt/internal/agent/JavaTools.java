package jompt.internal.agent;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.zip.ZipFile;
import jompt.ompt.Tool;

/** Finds the tools in a jar. Each jar sees the JDK, the API and its own {@code Class-Path}. */
final class JavaTools {
  /** A service file that cannot be read may fail again on every attempt. */
  private static final int MOST_FAILURES = 16;

  private JavaTools() {}

  /** Returns whether a {@code tool} option names Java code rather than a native library. */
  static boolean isJava(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".jar") || Files.isDirectory(path);
  }

  /** Returns the jar's tools that could be created, and gives one line for each problem. */
  static List<Tool> load(Path jar, Consumer<String> problems) {
    Consumer<String> about = problem -> problems.accept("tool=" + jar + ": " + problem);
    if (!Files.exists(jar)) {
      about.accept("no such file (looked for " + jar.toAbsolutePath() + ")");
      return List.of();
    }
    try {
      if (!Files.isDirectory(jar)) {
        // A class loader would skip a damaged jar in silence.
        new ZipFile(jar.toFile()).close();
      }
      URL[] classPath = {jar.toUri().toURL()};
      return instantiate(
          new URLClassLoader("jompt-tool", classPath, ClassLoader.getPlatformClassLoader()), about);
    } catch (IOException unreadable) {
      about.accept("not a readable jar (" + unreadable.getMessage() + ")");
      return List.of();
    }
  }

  private static List<Tool> instantiate(ClassLoader loader, Consumer<String> problems) {
    List<Tool> tools = new ArrayList<>();
    Iterator<Tool> providers = ServiceLoader.load(Tool.class, loader).iterator();
    int failures = 0;
    while (failures < MOST_FAILURES) {
      try {
        if (!providers.hasNext()) {
          break;
        }
        tools.add(providers.next());
      } catch (ServiceConfigurationError | LinkageError failure) {
        failures++;
        Throwable cause = failure.getCause();
        problems.accept(failure.getMessage() + (cause == null ? "" : " (" + cause + ")"));
      }
    }
    if (tools.isEmpty() && failures == 0) {
      problems.accept("it names no tool; list the class in META-INF/services/jompt.ompt.Tool");
    }
    return tools;
  }
}
