package jompt.it.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A child JVM to be. It runs without the agent unless {@link #agent} is called. */
public final class Jvm {
  private final Program program;
  private final List<String> launch = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final Command command;

  Jvm(Jdk jdk, Program program) {
    this.program = program;
    launch.addAll(List.of(jdk.tool("java"), Command.NO_PERF_WARNING));
    command = Command.of(jdk.tool("java"));
  }

  /** Adds the packaged agent, on a free port unless the options name one. */
  public Jvm agent(String... options) {
    List<String> all = new ArrayList<>(List.of("port=0"));
    all.addAll(List.of(options));
    return flags("-javaagent:" + Project.JAR + "=" + String.join(",", all));
  }

  /** Adds flags of the JVM, in order with {@link #agent}. */
  public Jvm flags(String... flags) {
    launch.addAll(List.of(flags));
    return this;
  }

  /**
   * Leaves out the optimizing compiler and delays the other, which take over a third of a short
   * run's CPU time. Not for a test of races, of hot code or of times.
   */
  public Jvm quick() {
    return flags(Command.C1_ONLY, "-XX:CompileThresholdScaling=3");
  }

  /** Adds arguments of the program. */
  public Jvm args(Object... values) {
    Arrays.stream(values).map(String::valueOf).forEach(arguments::add);
    return this;
  }

  public Jvm env(String name, String value) {
    command.env(name, value);
    return this;
  }

  /** Sets the working directory. By default each child gets an empty one. */
  public Jvm in(Path directory) {
    command.in(directory);
    return this;
  }

  /** Sets how long the child may live before it is killed. */
  public Jvm timeout(Duration limit) {
    command.timeout(limit);
    return this;
  }

  /** Starts it. Close the result, which kills it. */
  public Child start() {
    return command().start();
  }

  /** Runs it to its end, whatever its exit code. */
  public Child run() {
    return command().run();
  }

  private Command command() {
    List<String> words = new ArrayList<>(launch);
    words.addAll(List.of("-cp", program.joinedClassPath(), program.mainClass()));
    words.addAll(arguments);
    return command.replaceWords(words);
  }
}
