package jompt.it.doctor;

import java.util.List;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

/** The scenarios with a silent fault, each with the answer that its first comment states. */
class SilentScenariosIT {
  private static final List<Answer> SILENT =
      List.of(
          new Answer(
              "UnseenFailure",
              "unobserved_failure",
              List.of(),
              "3 of the 10 tasks",
              "UnseenFailure.main",
              "IllegalStateException"),
          new Answer(
              "PeriodicTaskDied",
              "periodic_task_died",
              List.of(),
              "PeriodicTaskDied.main",
              "heartbeat"),
          new Answer(
              "GrowingQueue",
              "queue_growth",
              List.of(),
              "GrowingQueue.main",
              "tasks a second arrive"));

  /** One of them sleeps for 12 seconds, so the JDKs run side by side. */
  @Test
  void theAgentExplainsEach() {
    Crowd.onEachJdk(SilentScenariosIT::check);
  }

  private static void check(Jdk jdk) {
    try (Crowd jvms =
        new Crowd(
            Answer.programsOf(SILENT),
            name ->
                Program.named("scenarios/silent/" + name).on(jdk).agent("report=report.json"))) {
      for (Answer answer : SILENT) {
        answer.check(
            Found.in(Project.read(jvms.get(answer.program()).succeeded().file("report.json"))));
      }
    }
  }
}
