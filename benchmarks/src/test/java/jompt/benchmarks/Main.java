package jompt.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import jompt.it.harness.Jdk;
import jompt.it.harness.Project;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs each case under each variant, round after round, and prints the ratios. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    description = {
      "Measures jompt's overhead beside its peers. Each sample is a new JVM. A round runs a case"
          + " once under each variant, in shuffled order, and ratios are taken within a round.",
      "The variant 'noise' is a second run with no agent. A result that is closer to its target"
          + " than that noise is 'unclear'."
    })
public final class Main implements Callable<Integer> {
  @Option(
      names = "--short",
      description = "Only the targets and the peers, in shorter runs: under an hour, not several.")
  private boolean brief;

  @Option(names = "--cases", split = ",", description = "Patterns of whole names: lock,workload-.*")
  private List<Pattern> patterns = List.of(Pattern.compile(".*"));

  @Option(
      names = "--variants",
      split = ",",
      description = "Those to run beside none and noise: ${COMPLETION-CANDIDATES}.")
  private List<Variant> chosenVariants = List.of();

  @Option(names = "--jdks", split = ",", defaultValue = "17,25", description = "Default: 17,25.")
  private List<Integer> jdks;

  @Option(names = "--rounds", description = "Default: 5, or 3 with --short.")
  private Integer rounds;

  @Option(names = "--jvm-flag", description = "A further flag for every measured JVM.")
  private List<String> jvmFlags = List.of();

  @Option(names = "--list", description = "List the cases and their variants, and run nothing.")
  private boolean listOnly;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  private final Random order = new Random(1);
  private int failures;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() {
    List<Case> cases = Case.all().stream().filter(this::isChosen).toList();
    if (cases.isEmpty()) {
      System.err.println("No case matches " + patterns + ". --list shows them.");
      return CommandLine.ExitCode.USAGE;
    }
    if (listOnly) {
      cases.forEach(listed -> System.out.println(listed.name() + " " + variantsOf(listed)));
      return 0;
    }
    Path file = Artifacts.TARGET.resolve("results.md");
    StringBuilder report = new StringBuilder();
    for (Jdk jdk : jdks.stream().map(Jdk::of).toList()) {
      String section =
          "## %s, %d cores, %d rounds\n\n%s\n"
              .formatted(
                  jdk,
                  Runtime.getRuntime().availableProcessors(),
                  rounds(),
                  measure(jdk, cases).toMarkdown());
      System.out.print(section);
      Project.write(file, report.append(section).toString());
    }
    System.err.println("Saved in " + file + ". Failed runs: " + failures);
    return failures == 0 ? 0 : 1;
  }

  private Results measure(Jdk jdk, List<Case> cases) {
    Results results = new Results();
    for (int round = 1; round <= rounds(); round++) {
      for (Case measured : cases) {
        List<Variant> variants = new ArrayList<>(variantsOf(measured));
        Collections.shuffle(variants, order);
        System.err.printf("%s, round %d, %s%n", jdk, round, measured.name());
        List<Map<Measure, Double>> samples = sample(jdk, measured, variants);
        for (int i = 0; i < samples.size(); i++) {
          System.err.printf("  %s: %s%n", variants.get(i), samples.get(i));
          results.add(measured, round, variants.get(i), samples.get(i));
        }
      }
    }
    return results;
  }

  private List<Map<Measure, Double>> sample(Jdk jdk, Case measured, List<Variant> variants) {
    try {
      return measured
          .experiment()
          .run(variants.stream().map(each -> settingOf(jdk, each)).toList());
    } catch (Exception | AssertionError e) {
      failures++;
      System.err.println("FAILED: " + e);
      return List.of();
    }
  }

  private Experiment.Setting settingOf(Jdk jdk, Variant variant) {
    List<String> flags = new ArrayList<>(variant.jvmFlags());
    flags.addAll(jvmFlags);
    return new Experiment.Setting(jdk, variant, flags, brief);
  }

  private boolean isChosen(Case candidate) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(candidate.name()).matches());
  }

  private Set<Variant> variantsOf(Case measured) {
    if (chosenVariants.isEmpty()) {
      return brief ? measured.briefVariants() : measured.variants();
    }
    Set<Variant> variants = measured.variants();
    variants.removeIf(
        variant ->
            variant != Variant.NONE
                && variant != Variant.NOISE
                && !chosenVariants.contains(variant));
    return variants;
  }

  private int rounds() {
    return rounds != null ? rounds : brief ? 3 : 5;
  }
}
