package benchmarks.micro;

import benchmarks.programs.Crowd;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import jompt.ompt.Ompt;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Brings a measured JVM into the condition that its system properties ask for. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public abstract class Microbenchmark {
  /** How many parked threads to start first. */
  public static final String CROWD = "benchmark.crowd";

  /** The agent's jar, if the agent is to be detached first. */
  public static final String DETACH_WITH = "benchmark.detachWith";

  /** Whether the agent must be watching, so that a failed start is not measured as cheap. */
  public static final String WATCHED = "benchmark.watched";

  /** Whether to wrap executors in Micrometer's metrics. */
  public static final String MICROMETER = "benchmark.micrometer";

  @Setup
  public void prepareJvm() throws IOException, InterruptedException {
    String jar = System.getProperty(DETACH_WITH);
    if (jar != null) {
      requireWatched(true);
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      String pid = Long.toString(ProcessHandle.current().pid());
      new ProcessBuilder(java, "-jar", jar, "detach", pid).inheritIO().start().waitFor();
    }
    requireWatched(Boolean.getBoolean(WATCHED));
    Crowd.park(Integer.getInteger(CROWD, 0));
  }

  private static void requireWatched(boolean expected) {
    if (Ompt.find().isPresent() != expected) {
      throw new IllegalStateException("the agent is " + (expected ? "not" : "still") + " watching");
    }
  }
}
