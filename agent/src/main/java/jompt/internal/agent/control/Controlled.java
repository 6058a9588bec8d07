package jompt.internal.agent.control;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import jompt.internal.tools.doctor.Doctor;
import jompt.internal.tools.report.Reports;
import jompt.ompt.Ompt;
import jompt.ompt.findings.Finding;

/** What the command line can do to the agent. */
public interface Controlled {
  /**
   * Starts watching, and returns what there is to say about it.
   *
   * @throws IllegalArgumentException if an option is bad, in which case nothing has started
   */
  List<String> attach(String options);

  /** Stops watching, and returns false if the agent was not. */
  boolean detach();

  /** Returns the parts of the agent, while it watches. */
  Optional<Running> running();

  /**
   * The agent while it watches.
   *
   * @param description its mode and its URL
   * @param findings those of all its tools
   */
  record Running(
      Ompt ompt,
      String description,
      boolean countsTasks,
      Doctor doctor,
      Supplier<List<Finding>> findings,
      Reports reports) {}
}
