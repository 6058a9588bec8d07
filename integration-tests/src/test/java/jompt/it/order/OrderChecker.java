package jompt.it.order;

import static jompt.it.order.Rule.FORMAT;
import static jompt.it.order.Rule.SCOPES_NEST;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Checks a whole event log against every {@link Rule}, and throws at the first violation.
 *
 * <p>It judges by the order of the lines, across threads too: the log puts a cause before its
 * effect.
 */
public final class OrderChecker {
  private static final int LINES_OF_CONTEXT = 12;

  /** These can come from a thread that is not watched. */
  private static final Set<String> OF_NO_THREAD =
      Set.of("control_tool", "lock_destroy", "pool_end");

  private static final Map<String, List<String>> REQUIRED_KEYS =
      Map.ofEntries(
          keys("thread_begin", "type name"),
          keys("parallel_begin", "parallel task site requested"),
          keys("parallel_end", "parallel task site"),
          keys("implicit_task", "endpoint parallel task size index flags"),
          keys("task_create", "task parent flags site"),
          keys("task_schedule", "prior status next"),
          keys("sync_region", "endpoint kind parallel task wait_id"),
          keys("sync_region_wait", "endpoint kind parallel task wait_id"),
          keys("work", "endpoint parallel task kind"),
          keys("masked", "endpoint parallel task"),
          keys("mutex_acquire", "kind wait_id site"),
          keys("mutex_acquired", "kind wait_id site"),
          keys("mutex_released", "kind wait_id site"),
          keys("nest_lock", "endpoint wait_id"),
          keys("dispatch", "kind parallel task"),
          keys("cancel", "task flags"));

  private final Map<Long, ThreadScopes> threads = new HashMap<>();
  private final Map<Long, Deque<String>> recentLines = new HashMap<>();
  private final Teams teams = new Teams();
  private final TaskLives tasks = new TaskLives();
  private final MutexHolds mutexes = new MutexHolds();
  private final Map<String, Integer> counts = new TreeMap<>();
  private int lineNumber;

  private OrderChecker() {}

  public static OrderChecker check(Path log) {
    try (Stream<String> lines = Files.lines(log)) {
      return check(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static OrderChecker check(Stream<String> lines) {
    OrderChecker checker = new OrderChecker();
    lines.forEachOrdered(checker::acceptLine);
    checker.finish();
    return checker;
  }

  /** For programs that end with no lock held, which a daemon thread cannot promise. */
  public OrderChecker andAllMutexesReleased() {
    mutexes.requireAllReleased();
    return this;
  }

  /** Returns how often each event occurred, also under names like {@code sync_region taskwait}. */
  public Map<String, Integer> counts() {
    return counts;
  }

  private void acceptLine(String line) {
    lineNumber++;
    Deque<String> recent = new ArrayDeque<>();
    try {
      LogEvent event = LogEvent.parse(line);
      recent = recentLines.computeIfAbsent(event.thread(), unused -> new ArrayDeque<>());
      recent.addLast(line);
      if (recent.size() > LINES_OF_CONTEXT) {
        recent.removeFirst();
      }
      accept(event);
    } catch (IllegalArgumentException e) {
      throw located(FORMAT, e.getMessage(), recent);
    } catch (Rule.Violation e) {
      throw located(e.rule(), e.getMessage(), recent);
    }
  }

  private void accept(LogEvent event) {
    FORMAT.require(!event.is("truncated"), "the log is truncated");
    FORMAT.require(
        event.fields().keySet().containsAll(REQUIRED_KEYS.getOrDefault(event.name(), List.of())),
        "a key is missing");
    count(event);
    if (OF_NO_THREAD.contains(event.name())) {
      return;
    }
    teams.accept(event);
    tasks.accept(event);
    mutexes.accept(event);
    threads.computeIfAbsent(event.thread(), unused -> new ThreadScopes()).accept(event);
    if (event.is("thread_end")) {
      recentLines.remove(event.thread());
    }
  }

  private void count(LogEvent event) {
    if (event.has("endpoint") && !event.isBegin()) {
      return;
    }
    counts.merge(event.name(), 1, Integer::sum);
    for (String detail : List.of("kind", "state", "status")) {
      if (event.has(detail)) {
        counts.merge(event.name() + " " + event.text(detail), 1, Integer::sum);
      }
    }
  }

  private void finish() {
    FORMAT.require(lineNumber > 0, "the log is empty");
    threads.forEach(
        (id, scopes) -> {
          if (!scopes.hasEnded()) {
            throw located(SCOPES_NEST, "thread " + id + " never ends", recentLines.get(id));
          }
        });
    tasks.finish();
  }

  private Rule.Violation located(Rule rule, String message, Deque<String> recent) {
    return new Rule.Violation(
        rule,
        "%s at line %d: %s. The thread's last lines:%n%s"
            .formatted(rule, lineNumber, message, String.join("\n", recent)));
  }

  private static Map.Entry<String, List<String>> keys(String event, String keys) {
    return Map.entry(event, List.of(keys.split(" ")));
  }
}
