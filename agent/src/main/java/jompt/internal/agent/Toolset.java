package jompt.internal.agent;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jompt.internal.agent.options.Mode;
import jompt.internal.agent.options.Options;
import jompt.internal.tools.events.EventLog;
import jompt.internal.tools.metrics.MetricsTool;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;

/** The tools that some options ask for, built-in and the user's. */
final class Toolset {
  private final Options options;
  private final List<Tool> tools = new ArrayList<>();

  Toolset(Options options, Consumer<String> messages) {
    this.options = options;
    options.events().ifPresent(file -> tools.add(new EventLog(file)));
    for (Path path : options.tools()) {
      if (JavaTools.isJava(path)) {
        tools.addAll(JavaTools.load(path, messages));
      }
    }
  }

  /** Returns them in the order in which they finish. */
  List<Tool> tools() {
    return tools;
  }

  MetricsTool metrics(Ompt ompt) {
    return new MetricsTool(
        ompt::statistics, options.mode() == Mode.STATES, List::of, List.of(), Map::of);
  }
}
