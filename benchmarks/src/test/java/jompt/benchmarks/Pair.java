package jompt.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;

/**
 * Two JVMs that are measured together, so that the machine's moods fall on both alike.
 *
 * @param core the core that they share, or nothing if they have the whole machine
 */
record Pair(Jdk jdk, List<Variant> sides, OptionalInt core) {
  /** The same collector and heap on any machine, whatever cores the JVM is given. */
  private static final List<String> FLAGS = List.of("-XX:+UseG1GC", "-Xms512m", "-Xmx512m");

  /** Prepares a JVM for one side. */
  Command command(Variant variant, String classPath, String mainClass) {
    List<Object> words = new ArrayList<>();
    core.ifPresent(number -> words.addAll(List.of("taskset", "--cpu-list", number)));
    words.add(jdk.tool("java"));
    // With one core, the JDK would turn its parallel paths off.
    core.ifPresent(unused -> words.add("-XX:ActiveProcessorCount=2"));
    words.addAll(FLAGS);
    words.addAll(variant.flags());
    words.addAll(List.of("-cp", classPath, mainClass));
    return Command.of(words.toArray()).timeout(Duration.ofMinutes(10));
  }

  /** Prepares a JVM that runs a class of this module. */
  Command command(Variant variant, Class<?> main) {
    return command(variant, System.getProperty("java.class.path"), main.getName());
  }
}
