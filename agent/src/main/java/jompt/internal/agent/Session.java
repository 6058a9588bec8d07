package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jompt.internal.agent.options.Options;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;

/** One stretch of watching: the core, the tools and the server, from start to detach or exit. */
public final class Session {
  /** How long tools may delay the JVM's exit. */
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(20);

  private final Options options;
  private final Core core;

  private Session(Options options, Core core) {
    this.options = options;
    this.core = core;
  }

  static Session start(
      Options options, Instrumentation instrumentation, Consumer<String> messages) {
    List<Tool> tools = new ArrayList<>();
    for (Path path : options.tools()) {
      if (JavaTools.isJava(path)) {
        tools.addAll(JavaTools.load(path, messages));
      }
    }
    return new Session(options, Core.start(options, instrumentation, tools, messages));
  }

  /** Returns the options that it started with. */
  public Options options() {
    return options;
  }

  /** Returns the inquiry functions. */
  public Ompt ompt() {
    return core.ompt();
  }

  /** Returns the line printed at start. */
  public String describe() {
    return "watching in mode=" + options.mode();
  }

  void detach() {
    core.detach();
  }

  /** Finishes on a thread of our own, so that a tool that hangs cannot keep the JVM alive. */
  void exit() {
    Thread finisher = ompt().newUnwatchedThread("jompt-exit", core::finish);
    finisher.start();
    // The thread that called System.exit may have been interrupted, and never runs its code again.
    Thread.interrupted();
    try {
      finisher.join(EXIT_PATIENCE.toMillis());
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
    if (finisher.isAlive()) {
      Console.say("exiting although a tool has not finished; its output may be incomplete");
    }
  }
}
