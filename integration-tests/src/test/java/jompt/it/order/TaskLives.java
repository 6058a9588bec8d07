package jompt.it.order;

import static jompt.it.order.Rule.TASK_LIFE;

import java.util.HashMap;
import java.util.Map;

/** Rule 3: the stages that each task goes through, on whichever threads. */
final class TaskLives {
  private enum Stage {
    CREATED,
    RUNNING,
    DISCARDED,
    ENDED
  }

  private record Life(Stage stage, long thread) {}

  private final Map<Long, Life> lives = new HashMap<>();

  void accept(LogEvent event) {
    switch (event.name()) {
      case "task_create" -> begin(event, Stage.CREATED);
      case "implicit_task" -> {
        if (event.isBegin()) {
          begin(event, Stage.ENDED); // Its end is a matter of nesting.
        }
      }
      case "cancel" -> {
        if (event.hasFlag("discarded_task")) {
          leaveQueue(event, event.number("task"), Stage.DISCARDED);
        }
      }
      case "task_schedule" -> {
        if (event.text("status").equals("switch")) {
          leaveQueue(event, event.number("next"), Stage.RUNNING);
        } else {
          end(event);
        }
      }
      default -> {}
    }
  }

  void finish() {
    lives.forEach(
        (task, life) -> {
          if (life.stage() != Stage.ENDED) {
            throw new Rule.Violation(TASK_LIFE, "task " + task + " never ends: " + life);
          }
        });
  }

  private void begin(LogEvent event, Stage stage) {
    Life before = lives.put(event.number("task"), new Life(stage, event.thread()));
    TASK_LIFE.require(before == null, "the task's id is not new");
  }

  private void leaveQueue(LogEvent event, long task, Stage stage) {
    Life before = lives.put(task, new Life(stage, event.thread()));
    TASK_LIFE.require(before != null, "the task was not created");
    TASK_LIFE.require(before.stage() == Stage.CREATED, "the task has been run or discarded before");
  }

  private void end(LogEvent event) {
    Life before = lives.put(event.number("prior"), new Life(Stage.ENDED, event.thread()));
    boolean isCancel = event.text("status").equals("cancel");
    TASK_LIFE.require(
        new Life(Stage.RUNNING, event.thread()).equals(before)
            || (isCancel && new Life(Stage.DISCARDED, event.thread()).equals(before)),
        "this thread neither runs the task nor has discarded it");
  }
}
