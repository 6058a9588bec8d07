package jompt.benchmarks;

import benchmarks.micro.Microbenchmark;
import java.util.List;
import java.util.Locale;
import jompt.it.harness.Project;

/** What a measured JVM runs with. */
enum Variant {
  NONE,
  /** No agent once more. Its ratio to {@link #NONE} is the noise. */
  NOISE,
  OFF,
  STATES,
  METRICS,
  PROFILE,
  EMPTY_TOOL,
  DETACHED,
  JFR,
  ASYNC_PROFILER,
  OPENTELEMETRY,
  MICROMETER;

  /** Returns whether jompt watches, and serves metrics. */
  boolean isWatched() {
    return this == STATES || this == METRICS || this == PROFILE || this == EMPTY_TOOL;
  }

  List<String> jvmFlags() {
    return switch (this) {
      case NONE, NOISE -> List.of();
      case OFF, STATES, METRICS, PROFILE -> List.of(jompt("mode=" + this));
      case EMPTY_TOOL -> List.of(jompt("tool=" + Artifacts.emptyTool()));
      case DETACHED ->
          List.of(jompt("mode=metrics"), "-D" + Microbenchmark.DETACH_WITH + "=" + Project.JAR);
      case JFR -> List.of("-XX:StartFlightRecording=settings=profile", "-Xlog:jfr+startup=off");
      case ASYNC_PROFILER ->
          List.of("-agentpath:" + Artifacts.asyncProfiler() + "=start,event=lock");
      case OPENTELEMETRY ->
          List.of(
              "-javaagent:" + Artifacts.openTelemetry(),
              "-Dotel.traces.exporter=none",
              "-Dotel.metrics.exporter=none",
              "-Dotel.logs.exporter=none");
      case MICROMETER -> List.of("-D" + Microbenchmark.MICROMETER + "=true");
    };
  }

  private static String jompt(String option) {
    return "-javaagent:" + Project.JAR + "=port=0," + option;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
