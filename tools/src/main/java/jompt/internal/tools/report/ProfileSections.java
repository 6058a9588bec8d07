package jompt.internal.tools.report;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.number;
import static jompt.internal.tools.findings.Figures.percent;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import jompt.internal.tools.profile.analysis.Measurements;
import jompt.internal.tools.profile.analysis.Measurements.ThreadTime;
import jompt.internal.tools.profile.cpu.MethodTime;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.internal.tools.profile.workspan.WholeProgram;

/** The parts of the text and JSON reports that say how a program scales. */
final class ProfileSections {
  private static final List<Integer> CORES_IN_TEXT = List.of(2, 4, 8, 16);
  private static final int MAX_METHODS = 5;
  private static final int MAX_TASK_SITES = 3;

  private ProfileSections() {}

  /** Writes {@code whole_program} and {@code thread_time}, each if it is known. */
  static void json(JsonOut out, Measurements measured) throws IOException {
    if (measured.program().isPresent()) {
      out.object("whole_program", () -> json(out, measured.program().get(), measured));
    }
    if (measured.threadTime().isPresent()) {
      ThreadTime time = measured.threadTime().get();
      out.object(
          "thread_time",
          () -> {
            out.seconds("sampled_seconds", time.sampledNanos());
            out.seconds("running_seconds", time.runningNanos());
            out.seconds("spinning_seconds", time.spinningNanos());
            out.seconds("core_wait_seconds", time.coreWaitNanos());
            out.seconds("paused_seconds", time.pausedNanos());
            out.seconds("blocked_in_native_seconds", time.blockedNanos());
            out.seconds("gc_seconds", measured.pauseNanos());
          });
    }
  }

  /** Writes a profiled region's fields, with at most {@code maxDetails} task sites. */
  static void json(JsonOut out, RegionProfile region, int machineCores, int maxDetails)
      throws IOException {
    out.seconds("work_seconds", region.workNanos());
    out.seconds("span_seconds", region.spanNanos());
    out.seconds("blocked_seconds", region.blockedNanos());
    out.seconds("stalled_seconds", region.stalledNanos());
    out.seconds("spin_seconds", region.bounds().spinNanos());
    out.seconds("under_one_lock_seconds", region.bounds().lockNanos());
    out.seconds("idle_seconds", region.idleNanos());
    out.bool("is_stream", region.isStream());
    out.string("limited_by", nameOf(region.limit()));
    out.count("threads", region.threads());
    out.ratio("parallelism", region.parallelism());
    out.ratio("efficiency", region.efficiency());
    speedUps(out, region::speedUpOn);
    out.objects(
        "task_sites",
        region.taskSites().stream().limit(maxDetails).toList(),
        tasks -> json(out, region, tasks, machineCores));
  }

  /** Writes the sections on the whole program and on its threads' time, each if it is known. */
  static void text(TextOut out, Measurements measured) {
    measured
        .program()
        .filter(program -> program.workNanos() > 0)
        .ifPresent(program -> text(out, program));
    measured
        .threadTime()
        .filter(time -> time.runningNanos() > 0)
        .ifPresent(time -> text(out, time, measured.pauseNanos()));
  }

  /** Returns the lines that go under a profiled region's row. */
  static List<String> lines(RegionProfile region, int machineCores) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "work %s, span %s, parallelism %s, efficiency %s on %s"
            .formatted(
                duration(region.workNanos()),
                duration(region.spanNanos()),
                number(region.parallelism()),
                percent(region.efficiency()),
                count(region.threads(), "thread")));
    addIfMuch(lines, region, region.blockedNanos(), "also blocked for %s in locks, sleep or I/O");
    addIfMuch(
        lines,
        region,
        region.stalledNanos(),
        "also %s waiting for a core or paused by the collector");
    addIfMuch(lines, region, region.bounds().spinNanos(), "also %s spinning, which is no work");
    addIfMuch(
        lines,
        region,
        region.bounds().lockNanos(),
        "%s of the work is under one lock, and so serial");
    if (region.isUnsplit()) {
      lines.add("the stream's source did not split");
    }
    lines.add(
        speedUps(region::speedUpOn)
            + (region.bounds().splittableNanos() > 0
                    && region.limit() == RegionProfile.Limit.DEPENDENCES
                ? ", as it splits further"
                : ""));
    for (TaskSiteProfile tasks : region.taskSites().stream().limit(MAX_TASK_SITES).toList()) {
      lines.add(tasks.label());
      lines.add(
          "  %s of %s to %s, median %s; %s of the work, %s of the critical path"
              .formatted(
                  count(tasks.tasks()),
                  duration(tasks.sizes().shortest()),
                  duration(tasks.sizes().longest()),
                  duration(tasks.sizes().quantile(0.5)),
                  percent(tasks.workNanos(), region.workNanos()),
                  percent(tasks.criticalNanos(), region.bounds().chainNanos())));
      lines.add(
          "  others idled %s meanwhile; twice as fast would save %s of the run"
              .formatted(duration(tasks.idleNanos()), percent(gain(region, tasks, machineCores))));
    }
    return lines;
  }

  private static void json(JsonOut out, WholeProgram program, Measurements measured)
      throws IOException {
    out.seconds("work_seconds", program.workNanos());
    out.seconds("span_seconds", program.spanNanos());
    out.ratio("parallelism", program.parallelism());
    if (measured.threadTime().isPresent()) {
      out.seconds("gc_seconds", measured.pauseNanos());
    } else {
      out.unknown("gc_seconds");
    }
    out.seconds("without_cpu_clock_seconds", program.elapsedNanos());
    out.string("limited_by", nameOf(program.limit()));
    speedUps(out, program::speedUpOn);
    out.objects(
        "serial",
        program.criticalPath(),
        method -> {
          out.string("site", method.site().toString());
          out.seconds("seconds", method.nanos());
          out.strings("frames", method.frames());
        });
  }

  private static void json(
      JsonOut out, RegionProfile region, TaskSiteProfile tasks, int machineCores)
      throws IOException {
    out.string("site", tasks.site());
    out.string("function", tasks.function());
    out.string("label", tasks.label());
    out.count("count", tasks.tasks());
    out.seconds("work_seconds", tasks.workNanos());
    out.count("critical_count", tasks.criticalTasks());
    out.seconds("critical_seconds", tasks.criticalNanos());
    out.seconds("idle_blame_seconds", tasks.idleNanos());
    out.ratio("gain_if_twice_as_fast", gain(region, tasks, machineCores));
    out.object(
        "sizes",
        () -> {
          out.seconds("min_seconds", tasks.sizes().shortest());
          out.seconds("median_seconds", tasks.sizes().quantile(0.5));
          out.seconds("p90_seconds", tasks.sizes().quantile(0.9));
          out.seconds("max_seconds", tasks.sizes().longest());
        });
  }

  private static void speedUps(JsonOut out, IntToDoubleFunction speedUp) throws IOException {
    out.objects(
        "speed_up",
        RegionProfile.CORES,
        cores -> {
          out.count("cores", cores);
          out.ratio("expected", speedUp.applyAsDouble(cores));
        });
  }

  private static String speedUps(IntToDoubleFunction speedUp) {
    return CORES_IN_TEXT.stream()
        .map(cores -> number(speedUp.applyAsDouble(cores)) + "x on " + cores)
        .collect(Collectors.joining(", ", "speed-up at most ", " cores"));
  }

  private static void text(TextOut out, WholeProgram program) {
    out.heading("WHOLE PROGRAM");
    out.line(
        "  work %s, span %s, parallelism %s"
                .formatted(
                    duration(program.workNanos()),
                    duration(program.spanNanos()),
                    number(program.parallelism()))
            + switch (program.limit()) {
              case DEPENDENCES -> "";
              case LOCK -> ", limited by the work under one lock";
              case SPINNING -> ", limited by threads that spin until others are done";
            });
    out.line("  " + speedUps(program::speedUpOn));
    out.line(
        "  These are upper bounds: one run cannot show threads competing for memory or a cache line.");
    if (100 * program.elapsedNanos() >= program.workNanos()) {
      out.line(
          "  %s of the work is elapsed time, because virtual threads have no CPU clock."
              .formatted(duration(program.elapsedNanos())));
    }
    List<MethodTime> methods =
        program.criticalPath().stream()
            .limit(MAX_METHODS)
            .filter(method -> 50 * method.nanos() >= program.spanNanos())
            .toList();
    if (!methods.isEmpty()) {
      out.row("time", "of span", "on the critical path");
    }
    methods.forEach(
        method ->
            out.row(
                duration(method.nanos()),
                percent(method.nanos(), program.spanNanos()),
                method.words()));
  }

  private static void text(TextOut out, ThreadTime time, long pauseNanos) {
    out.heading("WHILE THREADS SEEMED TO WORK");
    out.row("running", "spinning", "no core", "paused", "blocked", "");
    out.row(
        duration(time.runningNanos()),
        duration(time.spinningNanos()),
        duration(time.coreWaitNanos()),
        duration(time.pausedNanos()),
        duration(time.blockedNanos()),
        "sampled over %s; the collector's pauses took %s"
            .formatted(duration(time.sampledNanos()), duration(pauseNanos)));
  }

  private static void addIfMuch(
      List<String> lines, RegionProfile region, long nanos, String words) {
    if (10 * nanos > region.workNanos()) {
      lines.add(words.replace("%s", duration(nanos)));
    }
  }

  private static double gain(RegionProfile region, TaskSiteProfile tasks, int machineCores) {
    return region.gainIfTwiceAsFast(tasks, Math.min(machineCores, region.threads()));
  }

  private static String nameOf(RegionProfile.Limit limit) {
    return limit.name().toLowerCase(Locale.ROOT);
  }
}
