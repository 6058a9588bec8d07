package jompt.internal.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import jompt.internal.agent.control.ControlListener;
import jompt.internal.agent.control.Controlled.Running;
import jompt.internal.agent.http.HttpServer;
import jompt.internal.agent.http.Token;
import jompt.internal.agent.options.Mode;
import jompt.internal.agent.options.Options;
import jompt.internal.agent.options.Selection;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.bridge.RunningFindings;
import jompt.internal.bridge.RunningMetrics;
import jompt.internal.tools.report.Reports;
import jompt.internal.tools.threads.Threads;
import jompt.internal.weaving.Rules;
import jompt.internal.weaving.Watch;
import jompt.internal.weaving.WatchSettings;
import jompt.internal.weaving.jdk.TaskFieldAdder;
import jompt.internal.weaving.library.Integrations;
import jompt.ompt.Ompt;

/** One stretch of watching: the core, the tools and the server, from start to detach or exit. */
public final class Session {
  /** How long tools may delay the JVM's exit. */
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(20);

  private final Options options;
  private final Toolset toolset;
  private final Watch core;
  private final Reports reports;
  private final ControlListener control;
  private volatile Optional<HttpServer> server = Optional.empty();

  /** During start-up, whoever started the agent. From then on, the console. */
  private volatile Consumer<String> warnings;

  Session(
      Options options,
      Instrumentation instrumentation,
      boolean isBeforeMain,
      Consumer<String> messages) {
    this.options = options;
    ClassOwners.setApplication(options.application());
    // Now or never: creating a tool may load ForkJoinTask.
    TaskFieldAdder.addFields(instrumentation, messages);
    toolset = new Toolset(options, instrumentation, messages);
    warnings = messages;
    Rules rules = new Rules();
    core =
        Watch.start(
            instrumentation,
            rules,
            settings(options, isBeforeMain, rules, messages),
            toolset.tools(),
            this::warn);
    RunningMetrics.set(() -> toolset.metrics(core.ompt()).read());
    RunningFindings.set(toolset.engine()::findings);
    reports = toolset.reports(core.ompt());
    control = new ControlListener(core.ompt(), instrumentation, new RemoteControl(instrumentation));
    core.unwatched(() -> server = serve());
    warnings = Console::say;
  }

  /** Returns the inquiry functions. */
  public Ompt ompt() {
    return core.ompt();
  }

  /** Returns the line printed at start. */
  public String describe() {
    return "watching in mode="
        + options.mode()
        + server
            .map(open -> "; metrics at " + open.url() + "/metrics and the report at " + open.link())
            .orElse("; no port is open");
  }

  Running running() {
    return new Running(
        ompt(),
        describe(),
        options.mode() != Mode.STATES,
        toolset.doctor(),
        () -> toolset.findings(ompt().statistics()),
        reports);
  }

  void detach() {
    control.close();
    server.ifPresent(HttpServer::close);
    core.detach();
    RunningMetrics.set(null);
    RunningFindings.set(null);
  }

  /** Finishes on a thread of our own, so that a tool that hangs cannot keep the JVM alive. */
  void exit() {
    // The thread that called System.exit may have been interrupted, and never runs its code again.
    Thread.interrupted();
    control.close();
    Thread finisher = ompt().newUnwatchedThread("jompt-exit", core::finish);
    finisher.start();
    if (!Threads.awaitEnd(finisher, EXIT_PATIENCE)) {
      Console.say("exiting although a tool has not finished; its output may be incomplete");
    }
    server.ifPresent(HttpServer::close);
  }

  private static WatchSettings settings(
      Options options, boolean isBeforeMain, Rules rules, Consumer<String> messages) {
    WatchSettings.Depth depth = WatchSettings.Depth.valueOf(options.mode().name());
    Integrations integrations = Integrations.load(options.integrations(), messages);
    if (options.include().isEmpty() && options.exclude().isEmpty()) {
      return new WatchSettings(depth, isBeforeMain, rule -> true, name -> true, integrations);
    }
    List<String> names = new ArrayList<>(rules.names());
    names.addAll(integrations.names());
    Selection selection = new Selection(options, names, messages);
    return new WatchSettings(
        depth, isBeforeMain, selection::hasRule, selection::hasClass, integrations);
  }

  /**
   * Libraries look for their settings in the context loader, and must not find the application's.
   */
  private Thread newServerThread(Runnable body) {
    Thread thread = ompt().newUnwatchedThread("jompt-http", body);
    thread.setContextClassLoader(Session.class.getClassLoader());
    return thread;
  }

  private void warn(String message) {
    warnings.accept(message);
  }

  private Optional<HttpServer> serve() {
    if (options.port().isEmpty()) {
      return Optional.empty();
    }

    try {
      return Optional.of(
          HttpServer.start(
              options.host(),
              options.port().getAsInt(),
              new Routes(ompt(), reports).byPath(),
              Token.of(options.token()),
              this::newServerThread,
              this::warn));
    } catch (IOException | RuntimeException failure) {
      warn("cannot open a port: " + failure);
      return Optional.empty();
    }
  }
}
