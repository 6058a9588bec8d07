package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.Consumer;
import jompt.internal.agent.options.Options;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;

/** What a session needs of the core. */
interface Core {
  @SuppressWarnings("DoNotCallSuggester")
  static Core start(
      Options options,
      Instrumentation instrumentation,
      List<Tool> tools,
      Consumer<String> messages) {
    throw new UnsupportedOperationException("this build has no rules");
  }

  Ompt ompt();

  void finish();

  void detach();
}
