package conformance.mapping;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jompt.it.order.LogEvent;

/**
 * Turns one thread's events into text that a test can spell out.
 *
 * <ul>
 *   <li>{@code +} and {@code -} mark a begin and an end. {@code sync+} is {@code sync_region} and
 *       then {@code sync_region_wait}, and {@code sync-} is their ends.
 *   <li>Ids become names, in the order of their first mention in any transcript of the test: {@code
 *       R1} is a region, {@code I1} an implicit task and {@code T1} an explicit one. A root task is
 *       {@code root}, and no region is {@code none}. A wait id shows if the test has named it.
 *   <li>A line with {@code *} is a {@link Probe}: the state, the wait id, and the task at each
 *       level with its frames ({@code X}: exit frame set, {@code E}: enter frame set).
 * </ul>
 */
final class Transcript {
  /** The keys shown for each event. Those that end in {@code =} show their name too. */
  private static final Map<String, String> KEYS =
      Map.ofEntries(
          entry("thread_begin", "type"),
          entry("parallel_begin", "parallel task requested= invoker"),
          entry("parallel_end", "parallel task"),
          entry("implicit_task+", "parallel task size= index="),
          entry("implicit_task-", "parallel task"),
          entry("task_create", "task parent= flags parallel"),
          entry("task_schedule", "prior status next"),
          entry("sync_region", "kind parallel task wait_id"),
          entry("sync_region_wait", "kind parallel task wait_id"),
          entry("work", "kind parallel task"),
          entry("masked", "parallel task"),
          entry("dispatch", "kind parallel task"),
          entry("cancel", "task flags"),
          entry("dependences", "task"),
          entry("task_dependence", "source sink"),
          entry("lock_init", "kind wait_id"),
          entry("mutex_acquire", "kind wait_id impl"),
          entry("mutex_acquired", "kind wait_id"),
          entry("mutex_released", "wait_id"),
          entry("nest_lock", "wait_id"),
          entry("wait", "state wait_id"),
          entry("task_failed", "task exception"),
          entry("result_read", "task"),
          entry("barrier_arrive", "wait_id phase= deregisters="),
          entry("barrier_register", "wait_id parties="));

  /** {@code thread} stands for a thread's begin and end, and those of its root task. */
  private static final Set<String> SHOWN_ON_REQUEST =
      Set.of(
          "thread",
          "lock_init",
          "wait",
          "task_failed",
          "result_read",
          "barrier_arrive",
          "barrier_register",
          "completer_count",
          "lock_nesting",
          "thread_start",
          "hand_off",
          "stream_size",
          "pool_begin",
          "pool_end");

  private static final Set<String> ABOUT_MUTEXES =
      Set.of("lock_init", "mutex_acquire", "mutex_acquired", "mutex_released", "nest_lock");

  private final Map<Long, String> waitIdNames = new ConcurrentHashMap<>();
  private final Map<Long, String> names = new HashMap<>();
  private final Map<Long, String> taskLetters = new HashMap<>();
  private final Map<String, Integer> namesGiven = new HashMap<>();

  void name(long waitId, String name) {
    waitIdNames.put(waitId, name);
  }

  String of(long thread, List<LogEvent> events, List<String> alsoShown) {
    events.forEach(this::learnTaskKind);
    List<String> lines = new ArrayList<>();
    boolean inWait = false;
    for (LogEvent event : events) {
      if (event.is("control_tool")) {
        if (event.number("command") == Probe.COMMAND && event.number("modifier") == thread) {
          lines.add(probeLine(event));
        }
      } else if (event.thread() == thread) {
        inWait = event.is("wait") ? event.isBegin() : inWait;
        if (isShown(event, alsoShown, inWait)) {
          lines.add(line(event));
        }
      }
    }
    return lines.stream()
        .map(line -> line + "\n")
        .collect(joining())
        .replaceAll("sync_region\\+(.*\n)sync_region_wait\\+\\1", "sync+$1")
        .replaceAll("sync_region_wait-(.*\n)sync_region-\\1", "sync-$1");
  }

  private void learnTaskKind(LogEvent event) {
    if (event.is("task_create")) {
      taskLetters.put(event.number("task"), "T");
    } else if (event.is("implicit_task") && event.hasFlag("initial")) {
      names.put(event.number("task"), "root");
    } else if (event.is("implicit_task")) {
      taskLetters.put(event.number("task"), "I");
    }
  }

  private boolean isShown(LogEvent event, List<String> alsoShown, boolean inWait) {
    // Class loading takes locks at times of its own. But a lock inside a wait is a fault to show.
    if (ABOUT_MUTEXES.contains(event.name())
        && !waitIdNames.containsKey(event.number("wait_id"))
        && !inWait) {
      return false;
    }
    boolean ofThread =
        event.name().startsWith("thread_")
            || (event.is("implicit_task") && event.hasFlag("initial"));
    String group = ofThread ? "thread" : event.name();
    return !SHOWN_ON_REQUEST.contains(group) || alsoShown.contains(group);
  }

  private String line(LogEvent event) {
    String head = event.name() + (event.has("endpoint") ? (event.isBegin() ? "+" : "-") : "");
    String keys = KEYS.getOrDefault(head, KEYS.getOrDefault(event.name(), ""));
    Stream<String> values =
        Stream.of(keys.split(" "))
            .filter(key -> !key.isEmpty())
            .map(key -> (key.endsWith("=") ? key : "") + value(event, key.replace("=", "")));
    return words(Stream.concat(Stream.of(head), values));
  }

  private String value(LogEvent event, String key) {
    return switch (key) {
      case "parallel" -> event.number(key) == 0 ? "none" : nameOf(event.number(key), "R");
      case "task", "parent", "prior", "next", "source", "sink" -> taskName(event.number(key));
      case "wait_id" -> waitIdNames.getOrDefault(event.number(key), "");
      case "flags" -> event.list(key).stream().map(Object::toString).sorted().collect(joining(","));
      case "impl" -> event.text(key).equals("shared") ? "shared" : "";
      default -> String.valueOf(event.fields().get(key));
    };
  }

  private String probeLine(LogEvent event) {
    return "* " + words(Stream.of(event.text("argument").split(" ")).map(this::probeWord));
  }

  private String probeWord(String word) {
    return switch (word.charAt(0)) {
      case '#' -> taskName(Long.parseLong(word.substring(1)));
      case '@' -> waitIdNames.getOrDefault(Long.parseLong(word.substring(1)), "@");
      default -> word;
    };
  }

  private String taskName(long id) {
    return nameOf(id, taskLetters.getOrDefault(id, "?"));
  }

  private String nameOf(long id, String letter) {
    return names.computeIfAbsent(id, unused -> letter + namesGiven.merge(letter, 1, Integer::sum));
  }

  private static String words(Stream<String> words) {
    return words.filter(word -> !word.isEmpty()).collect(joining(" "));
  }
}
