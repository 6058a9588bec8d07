package jompt.benchmarks;

import static jompt.benchmarks.Measure.ALLOCATION;
import static jompt.benchmarks.Measure.OPERATION;
import static jompt.benchmarks.Measure.SCRAPE;
import static jompt.benchmarks.Measure.START_TO_EXIT;
import static jompt.benchmarks.Measure.WARM;
import static jompt.benchmarks.Variant.DETACHED;
import static jompt.benchmarks.Variant.EMPTY_TOOL;
import static jompt.benchmarks.Variant.JFR;
import static jompt.benchmarks.Variant.METRICS;
import static jompt.benchmarks.Variant.MICROMETER;
import static jompt.benchmarks.Variant.NOISE;
import static jompt.benchmarks.Variant.NONE;
import static jompt.benchmarks.Variant.OFF;
import static jompt.benchmarks.Variant.PROFILE;

import benchmarks.micro.Barriers;
import benchmarks.micro.ExecutorTasks;
import benchmarks.micro.ForkJoinTasks;
import benchmarks.micro.Locks;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jompt.it.harness.Project;

/** Something to measure, and the targets that it has. */
record Case(String name, Experiment experiment, List<Target> targets) {
  /** The targets of the geometric mean over all workloads. */
  static final List<Target> MEAN_TARGETS =
      Stream.of(Measure.COLD, WARM)
          .flatMap(
              measure ->
                  Stream.of(
                      Target.ratio(measure, METRICS, 1.02),
                      Target.ratio(measure, METRICS, 1, JFR),
                      Target.ratio(measure, PROFILE, 1.15)))
          .toList();

  private static final int CROWD = 10_000;

  private Case(String name, Experiment experiment, Target... targets) {
    this(name, experiment, List.of(targets));
  }

  static List<Case> all() {
    Target quarterMore = Target.ratio(OPERATION, METRICS, 1.25);
    List<Case> cases =
        new ArrayList<>(
            List.of(
                new Case(
                    "lock",
                    new JmhExperiment(Locks.class, "uncontended", 0),
                    Target.ratio(OPERATION, METRICS, 1.05),
                    Target.absolute(ALLOCATION, METRICS, 0.1),
                    Target.added(OPERATION, EMPTY_TOOL, 8)),
                new Case(
                    "fork-join",
                    new JmhExperiment(ForkJoinTasks.class, "onOneWorker", 0),
                    quarterMore,
                    Target.added(OPERATION, EMPTY_TOOL, 20),
                    Target.withinNoise(OPERATION, OFF),
                    Target.withinNoise(OPERATION, DETACHED)),
                new Case(
                    "fork-join-two-workers",
                    new JmhExperiment(ForkJoinTasks.class, "onTwoWorkers", 0)),
                new Case(
                    "fork-join-10000-threads",
                    new JmhExperiment(ForkJoinTasks.class, "onOneWorker", CROWD),
                    quarterMore),
                new Case(
                    "executor",
                    new JmhExperiment(ExecutorTasks.class, "empty", 0),
                    Target.ratio(OPERATION, METRICS, 1.15),
                    Target.ratio(OPERATION, METRICS, 1, MICROMETER)),
                new Case("phaser", new JmhExperiment(Barriers.class, "phaser", 0), quarterMore),
                new Case(
                    "cyclic-barrier",
                    new JmhExperiment(Barriers.class, "cyclicBarrier", 0),
                    quarterMore),
                new Case(
                    "contended-lock", new JmhExperiment(Locks.class, "contended", 0), quarterMore),
                new Case(
                    "scrape-10000-threads",
                    new ScrapeExperiment(CROWD),
                    Target.absolute(SCRAPE, METRICS, 50)),
                new Case(
                    "start-up",
                    new StartUpExperiment(),
                    Target.ratio(START_TO_EXIT, METRICS, 1, JFR),
                    Target.ratio(START_TO_EXIT, METRICS, 0.5, JFR))));
    Stream.of(Project.PROGRAMS.resolve("workloads").toFile().list())
        .sorted()
        .forEach(file -> cases.add(workload(file.replace(".java", ""))));
    return cases;
  }

  private static Case workload(String name) {
    List<Target> targets = new ArrayList<>(List.of(Target.ratio(WARM, METRICS, 1.05)));
    Stream.of(Measure.values())
        .filter(Measure::isReportedByJompt)
        .forEach(measure -> targets.add(Target.agreesWithProfile(measure)));
    return new Case("workload-" + name, new WorkloadExperiment(name), targets);
  }

  boolean isWorkload() {
    return experiment instanceof WorkloadExperiment;
  }

  /** Returns every variant that makes sense here. */
  Set<Variant> variants() {
    if (experiment instanceof ScrapeExperiment) {
      return EnumSet.of(Variant.STATES, METRICS, PROFILE);
    }
    Set<Variant> variants = EnumSet.complementOf(EnumSet.of(MICROMETER));
    if (!(experiment instanceof JmhExperiment)) {
      variants.remove(DETACHED);
    }
    variants.addAll(targetedVariants());
    return variants;
  }

  /** Returns the variants of a short run. Only whole programs are compared with every peer. */
  Set<Variant> briefVariants() {
    Set<Variant> variants = targetedVariants();
    if (isWorkload() || experiment instanceof StartUpExperiment) {
      variants.addAll(List.of(Variant.ASYNC_PROFILER, Variant.OPENTELEMETRY));
    }
    return variants;
  }

  /** Returns the variants that it takes to judge the targets. */
  private Set<Variant> targetedVariants() {
    Set<Variant> variants = EnumSet.noneOf(Variant.class);
    Stream.concat(targets.stream(), isWorkload() ? MEAN_TARGETS.stream() : Stream.empty())
        .forEach(target -> variants.addAll(List.of(target.variant(), target.base())));
    if (variants.size() > 1) {
      variants.addAll(List.of(NONE, NOISE));
    }
    return variants;
  }
}
