package jompt.internal.agent;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import jompt.internal.agent.control.Controlled;
import jompt.internal.agent.options.Options;
import jompt.internal.model.threads.Running;

/** Lets the command line start and stop the {@link Agent}. */
record RemoteControl(Instrumentation instrumentation) implements Controlled {
  @Override
  public List<String> attach(String options) {
    // Unlike at the JVM's start, someone is there to correct a mistake.
    List<String> problems = new ArrayList<>();
    Options.read(options, new Properties(), Map.of(), problems::add);
    if (!problems.isEmpty()) {
      problems.replaceAll(problem -> problem.replaceFirst("^ignored ", ""));
      problems.add("nothing was started");
      throw new IllegalArgumentException(String.join("\n", problems));
    }
    List<String> lines = new ArrayList<>();
    Agent.start(options, instrumentation, /* isBeforeMain= */ false, lines::add);
    lines.forEach(Console::say);
    return lines;
  }

  @Override
  public boolean detach() {
    boolean wasWatching = Agent.detach();
    if (wasWatching) {
      Console.say("detached");
    }
    return wasWatching;
  }

  @Override
  public Optional<Running> running() {
    return Agent.session().map(Session::running);
  }
}
