package jompt.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import jompt.it.harness.Jdk;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command line. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    showDefaultValues = true,
    description = {
      "Prints what VARIANT costs beside BASE, with 95%% intervals, as a Markdown table. Each of the two is one of:",
      "  none             no agent",
      "  jompt[=OPTIONS]  the jar of this checkout; tool=empty adds idle callbacks",
      "  FILE[=OPTIONS]   any other jar of jompt",
      "  jfr              Flight Recorder with settings=profile",
      "  none+2%%          no agent, and a known 2%% of added work",
      "  flags:FLAGS      any flags of the JVM, such as another agent"
    })
public final class Main implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "BASE", arity = "0..1")
  String base = "none";

  @Parameters(index = "1", paramLabel = "VARIANT", arity = "0..1")
  String variant = "jompt";

  @Option(names = "--cases", split = ",", description = "Patterns of whole names.")
  List<String> patterns = List.of("workload-.*", "op-.*", "hello");

  @Option(
      names = "--seconds",
      description = "Start no round that would end later than this. One always runs.")
  int seconds = 600;

  @Option(
      names = "--method",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "duet or turns, in place of each case's own.")
  Optional<Throughput.Method> method = Optional.empty();

  @Option(
      names = "--window",
      description = "Seconds that a pair of workloads runs cold, and then warm.")
  double window = 5;

  @Option(
      names = "--jdk",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "The JDK's version. By default, the newest.")
  Optional<Integer> version = Optional.empty();

  @Option(names = "--list", description = "List the cases, and run nothing.")
  boolean listOnly;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  public static void main(String[] arguments) {
    // A JVM that waits for its turn is stopped, and would stay so after an interrupt.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
    System.exit(
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, line, parsed) -> {
                  System.err.println("benchmarks/run: " + failure.getMessage());
                  return CommandLine.ExitCode.USAGE;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (!(window >= 0.5)) {
      throw new IllegalArgumentException("--window must be at least 0.5");
    }
    Jdk jdk = version.map(Jdk::of).orElseGet(Jdk::newest);
    Map<String, Experiment> cases =
        new Cases(jdk, method, Duration.ofMillis((long) (window * 1000))).byName();
    if (listOnly) {
      cases.keySet().forEach(System.out::println);
      return 0;
    }
    for (String pattern : patterns) {
      if (cases.keySet().stream().noneMatch(name -> name.matches(pattern))) {
        throw new IllegalArgumentException("no case matches " + pattern + ". --list shows them.");
      }
    }
    cases.keySet().removeIf(name -> patterns.stream().noneMatch(name::matches));
    if (List.of(base, variant).contains(Variant.ADDED_WORK)) {
      cases.values().removeIf(experiment -> !(experiment instanceof Throughput));
    }

    Rounds rounds = new Rounds(jdk, Variant.parse(base), Variant.parse(variant), cases);
    long start = System.nanoTime();
    int done = 0;
    double elapsed;
    do {
      System.err.println("Round " + ++done);
      rounds.runOne();
      elapsed = (System.nanoTime() - start) / 1e9;
    } while (rounds.failures.get() == 0 && elapsed * (done + 1) / done <= seconds);

    System.out.printf(
        Locale.ROOT,
        "Base `%s`, variant `%s`: %s, %d cores, %.0f s.%n%n%s%n",
        base,
        variant,
        jdk,
        Runtime.getRuntime().availableProcessors(),
        elapsed,
        rounds.results.toMarkdown());
    if (rounds.failures.get() > 0) {
      System.out.println(rounds.failures + " pairs failed, and are not in the table.");
    }
    return rounds.failures.get() == 0 ? 0 : 1;
  }
}
