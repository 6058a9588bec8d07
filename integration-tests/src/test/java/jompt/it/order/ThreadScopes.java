package jompt.it.order;

import static jompt.it.order.Rule.FORMAT;
import static jompt.it.order.Rule.MEMBERS;
import static jompt.it.order.Rule.SCOPES_NEST;
import static jompt.it.order.Rule.SWITCHES;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Rules 1 and 4: the stack of scopes on one thread, and with it the current task. */
final class ThreadScopes {
  /** Each open scope, as the event that began it. */
  private final Deque<LogEvent> scopes = new ArrayDeque<>();

  private final Deque<Long> tasks = new ArrayDeque<>();
  private LogEvent previous;
  private LogEvent openWait;

  void accept(LogEvent event) {
    FORMAT.require(previous == null || previous.number("t") <= event.number("t"), "time falls");
    requirePlaceInThread(event);
    switch (event.name()) {
      case "implicit_task" -> implicitTask(event);
      case "task_schedule" -> taskSchedule(event);
      case "task_create" -> requireCurrent(event, "parent");
      case "dispatch" -> requireCurrent(event, "task");
      case "wait" -> waiting(event);
      case "parallel_begin" -> open(event);
      case "parallel_end" -> parallelEnd(event);
      case "sync_region", "sync_region_wait" -> sync(event);
      case "work", "masked" -> openOrClose(event);
      default -> {}
    }
    previous = event;
  }

  boolean hasEnded() {
    return previous != null && previous.is("thread_end");
  }

  /** Returns whether a task is running or suspended on this thread. */
  private boolean isOnStack(long task) {
    return tasks.contains(task);
  }

  private void requirePlaceInThread(LogEvent event) {
    SCOPES_NEST.require(!hasEnded(), "the thread has ended");
    SCOPES_NEST.require(
        event.is("thread_begin") == (previous == null), "thread_begin must come first, and once");
    if (previous == null) {
      return;
    }
    boolean rootBegins = event.is("implicit_task") && event.isBegin() && event.hasFlag("initial");
    SCOPES_NEST.require(
        rootBegins == previous.is("thread_begin"), "the root task must follow thread_begin");
    SCOPES_NEST.require(
        rootBegins || event.is("thread_end") == scopes.isEmpty(),
        "thread_end must follow the root task's end");
  }

  private void implicitTask(LogEvent event) {
    if (!event.isBegin()) {
      close(event, "implicit_task", "task");
      leaveTask();
      return;
    }
    if (!event.hasFlag("initial")) {
      boolean opensItsRegion =
          previous.is("parallel_begin") && previous.number("parallel") == event.number("parallel");
      MEMBERS.require(
          opensItsRegion == (event.number("index") == 0),
          "member 0, and no other, must follow its parallel_begin");
    }
    enterTask(event, event.number("task"));
  }

  private void taskSchedule(LogEvent event) {
    long prior = event.number("prior");
    if (event.text("status").equals("switch")) {
      requireCurrent(event, "prior");
      enterTask(event, event.number("next"));
      return;
    }
    if (isOnStack(prior)) {
      requireCurrent(event, "prior");
      close(event, "task_schedule");
      leaveTask();
    }
    requireCurrent(event, "next");
  }

  private void enterTask(LogEvent event, long task) {
    SCOPES_NEST.require(openWait == null, "a task begins inside a wait");
    scopes.push(event);
    tasks.push(task);
  }

  private void leaveTask() {
    SCOPES_NEST.require(openWait == null, "a task ends inside a wait");
    tasks.pop();
  }

  private void parallelEnd(LogEvent event) {
    close(event, "parallel_begin", "parallel", "task");
    MEMBERS.require(!previous.is("parallel_begin"), "the region had no member 0");
  }

  private void sync(LogEvent event) {
    if (event.is("sync_region_wait") && event.isBegin()) {
      requireSame(scopes.element(), "sync_region", event, "kind", "task", "wait_id");
    } else if (event.is("sync_region") && !event.isBegin()) {
      SCOPES_NEST.require(!previous.is("sync_region") || !previous.isBegin(), "it had no wait");
    }
    openOrClose(event);
  }

  private void waiting(LogEvent event) {
    SCOPES_NEST.require(event.isBegin() == (openWait == null), "waits must begin and end in turn");
    if (!event.isBegin()) {
      requireSame(openWait, "wait", event, "state", "wait_id");
    }
    openWait = event.isBegin() ? event : null;
  }

  private void openOrClose(LogEvent event) {
    if (event.isBegin()) {
      open(event);
    } else {
      close(event, event.name(), "kind", "task", "wait_id");
    }
  }

  private void open(LogEvent event) {
    requireCurrent(event, "task");
    scopes.push(event);
  }

  private void close(LogEvent end, String beginName, String... sameKeys) {
    LogEvent begin = scopes.pop();
    requireSame(begin, beginName, end, sameKeys);
    if (end.has("parallel") && end.number("parallel") != 0) {
      requireSame(begin, beginName, end, "parallel");
    }
  }

  private static void requireSame(LogEvent scope, String name, LogEvent event, String... keys) {
    boolean same = scope.is(name);
    for (String key : List.of(keys)) {
      same &= Objects.equals(scope.fields().get(key), event.fields().get(key));
    }
    if (!same) {
      throw new Rule.Violation(SCOPES_NEST, "the innermost scope is " + scope);
    }
  }

  private void requireCurrent(LogEvent event, String key) {
    long current = tasks.element();
    if (event.number(key) != current) {
      throw new Rule.Violation(SWITCHES, key + " is not the current task, " + current);
    }
  }
}
