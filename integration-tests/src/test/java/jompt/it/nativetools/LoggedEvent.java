package jompt.it.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.it.harness.Child;

/** One line of {@code logging_tool.c}. */
record LoggedEvent(int thread, String name, String levels, String state, long site) {

  /** Returns a run's events, once they have passed the checks that hold for every run. */
  static List<LoggedEvent> of(Child child) {
    assertThat(child.out().lines().filter(line -> line.contains("FAULT"))).isEmpty();
    List<LoggedEvent> events =
        child
            .succeeded()
            .out()
            .lines()
            .filter(line -> line.startsWith("ompt\t"))
            .map(LoggedEvent::parse)
            .toList();
    assertThat(events).as("%s", child).isNotEmpty();
    assertThat(events.get(events.size() - 1).name).isEqualTo("finalize");
    checkScopes(events.subList(0, events.size() - 1));
    return events;
  }

  static long count(List<LoggedEvent> events, String prefix) {
    return events.stream().filter(event -> event.name.startsWith(prefix)).count();
  }

  /** Returns the event's first word. */
  String kind() {
    return name.split(" ", 2)[0];
  }

  private static LoggedEvent parse(String line) {
    String[] fields = line.split("\t", -1);
    return new LoggedEvent(
        Integer.parseInt(fields[1]),
        fields[2],
        fields[3],
        fields[4],
        Long.parseUnsignedLong(fields[5], 16));
  }

  /** On each thread scopes nest and all end. */
  private static void checkScopes(List<LoggedEvent> events) {
    Map<Integer, Deque<String>> open = new HashMap<>();
    for (LoggedEvent event : events) {
      Deque<String> stack = open.computeIfAbsent(event.thread, thread -> new ArrayDeque<>());
      String scope = event.asScope();
      assertThat(stack.isEmpty()).as("%s", event).isEqualTo(scope.equals("thread+"));
      if (scope.endsWith("+")) {
        stack.push(scope.replace('+', '-'));
      } else if (scope.endsWith("-")) {
        assertThat(stack.pop()).as("%s", event).isEqualTo(scope);
      }
    }
    assertThat(open.values()).allMatch(Deque::isEmpty);
  }

  private String asScope() {
    return switch (kind()) {
      case "task_switch" -> "task+";
      case "task_complete", "task_cancel" -> "task-";
      case "nest_lock+", "nest_lock-", "wait+", "wait-" -> "point";
      default ->
          kind()
              .replaceFirst("^(thread|parallel)_begin", "$1+")
              .replaceFirst("^(thread|parallel)_end", "$1-");
    };
  }
}
