package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jompt.internal.agent.options.Mode;
import jompt.internal.agent.options.Options;
import jompt.internal.nativetools.NativeTools;
import jompt.internal.tools.doctor.Doctor;
import jompt.internal.tools.events.EventLog;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.metrics.MetricsTool;
import jompt.internal.tools.otlp.OtlpPush;
import jompt.internal.tools.profile.Profiler;
import jompt.internal.tools.report.Incidents;
import jompt.internal.tools.report.Reports;
import jompt.internal.tools.trace.PerfettoTrace;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/** The tools that some options ask for, built-in and the user's. */
final class Toolset {
  private static final List<String> NATIVE_VARIABLES =
      List.of("JOMPT_TOOL_LIBRARIES", "OMP_TOOL_LIBRARIES", "OMP_TOOL_VERBOSE_INIT");

  private final Options options;
  private final FindingEngine engine = new FindingEngine(Console::say);
  private final Profiler profiler;
  private final Doctor doctor;
  private final List<Tool> tools = new ArrayList<>();
  private @Nullable MetricsTool metrics;

  Toolset(Options options, Instrumentation instrumentation, Consumer<String> messages) {
    this.options = options;
    profiler =
        new Profiler(
            options.mode() == Mode.PROFILE, options.history().orElse(Duration.ZERO), engine);
    doctor = new Doctor(options.stall(), options.mode() == Mode.PROFILE, engine, Console::say);
    tools.add(doctor);
    tools.addAll(profiler.tools());
    options
        .incidents()
        .ifPresent(folder -> tools.add(new Incidents(folder, engine, this::reports, Console::say)));
    options.trace().ifPresent(file -> tools.add(new PerfettoTrace(file, options.maxSize())));
    options.events().ifPresent(file -> tools.add(new EventLog(file, options.maxSize())));
    if (!options.reports().isEmpty()) {
      tools.add(new ReportsAtExit(options.reports(), this::reports, messages));
    }
    options.otlp().ifPresent(url -> tools.add(new OtlpPush(url, Console::say)));
    addUsersTools(instrumentation, messages);
  }

  private void addUsersTools(Instrumentation instrumentation, Consumer<String> messages) {
    List<Path> libraries = new ArrayList<>();
    for (Path path : options.tools()) {
      if (JavaTools.isJava(path)) {
        tools.addAll(JavaTools.load(path, messages));
      } else {
        libraries.add(path);
      }
    }
    Map<String, String> environment = System.getenv();
    if (!libraries.isEmpty() || !Collections.disjoint(environment.keySet(), NATIVE_VARIABLES)) {
      tools.addAll(NativeTools.start(libraries, environment, instrumentation, messages));
    }
  }

  /** Returns them in the order in which they finish. */
  List<Tool> tools() {
    return tools;
  }

  FindingEngine engine() {
    return engine;
  }

  Doctor doctor() {
    return doctor;
  }

  List<Finding> findings(Statistics now) {
    return profiler.findings(now);
  }

  Reports reports(Ompt ompt) {
    return new Reports(ompt, profiler, doctor::dropped);
  }

  /** Made at the first reading, so that a JVM which is never scraped loads none of it. */
  synchronized MetricsTool metrics(Ompt ompt) {
    if (metrics == null) {
      List<String> kinds = new ArrayList<>(Doctor.kinds());
      kinds.addAll(Profiler.KINDS);
      metrics =
          new MetricsTool(
              ompt::statistics,
              options.mode() == Mode.STATES,
              profiler::routineFindings,
              kinds,
              reports(ompt)::dropped);
    }
    return metrics;
  }
}
