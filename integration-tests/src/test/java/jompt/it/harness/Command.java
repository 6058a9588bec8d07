package jompt.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Any program to run as a child process. It inherits no JVM or jompt options. */
public final class Command {
  static final String C1_ONLY = "-XX:TieredStopAtLevel=1";

  /** Of two JVMs that start at once, one may warn on standard output that its file is locked. */
  static final String NO_PERF_WARNING = "-Xlog:perf+memops=off";

  private final ProcessBuilder builder;
  private Duration timeout = Duration.ofMinutes(2);

  private Command(List<?> words) {
    builder = new ProcessBuilder(words.stream().map(String::valueOf).toList());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("JOMPT_.*|OMP_.*|JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS"));
  }

  public static Command of(Object... words) {
    return new Command(Arrays.asList(words));
  }

  /** Returns {@code java -jar jompt.jar} with some arguments. */
  public static Command jompt(Jdk jdk, Object... arguments) {
    return of(jdk.tool("java"), C1_ONLY, NO_PERF_WARNING, "-XX:+UseSerialGC", "-jar", Project.JAR)
        .args(arguments);
  }

  /** Returns {@code javac}, {@code jcmd} or another of a JDK's programs that is written in Java. */
  public static Command jdkTool(Jdk jdk, String name, Object... arguments) {
    return of(jdk.tool(name), "-J" + C1_ONLY, "-J" + NO_PERF_WARNING).args(arguments);
  }

  public Command args(Object... arguments) {
    return replaceWords(
        Stream.concat(builder.command().stream(), Arrays.stream(arguments))
            .map(String::valueOf)
            .toList());
  }

  public Command env(String name, String value) {
    builder.environment().put(name, value);
    return this;
  }

  /** Sets the working directory. By default each child gets an empty one. */
  public Command in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  /** Sets how long the child may live before it is killed. */
  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Starts it. Close the result, which kills it. */
  public Child start() {
    Path logs = Project.newFolder(Path.of(builder.command().get(0)).getFileName().toString());
    Path directory = builder.directory() == null ? logs : builder.directory().toPath();
    ProcessBuilder run =
        new ProcessBuilder(builder.command())
            .directory(directory.toFile())
            .redirectOutput(logs.resolve("stdout").toFile())
            .redirectError(logs.resolve("stderr").toFile());
    run.environment().clear();
    run.environment().putAll(builder.environment());
    try {
      return new Child(run.start(), String.join(" ", run.command()), directory, logs, timeout);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Runs it to its end, whatever its exit code. */
  public Child run() {
    try (Child child = start()) {
      return child.awaitExit();
    }
  }

  Command replaceWords(List<String> words) {
    builder.command(words);
    return this;
  }
}
