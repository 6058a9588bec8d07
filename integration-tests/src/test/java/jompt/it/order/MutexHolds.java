package jompt.it.order;

import static jompt.it.order.Rule.MUTEXES;

import java.util.HashMap;
import java.util.Map;

/** Rule 5: what each thread has asked for and holds. */
final class MutexHolds {
  /** The holder of every {@code StampedLock}, which any thread may release. */
  private static final long ANY_THREAD = -1;

  /** A map's atomic updates have the wait id of its monitor, but are another mutex. */
  private record Holder(long thread, long waitId, boolean atomic) {}

  private static final class Holds {
    int first;
    int nested;
  }

  private final Map<Long, LogEvent> requests = new HashMap<>();
  private final Map<Holder, Holds> holds = new HashMap<>();

  void accept(LogEvent event) {
    switch (event.name()) {
      case "mutex_acquire" -> requests.put(event.thread(), event);
      case "mutex_acquired" -> acquired(event);
      case "nest_lock" -> nested(event);
      case "mutex_released" -> released(event);
      default -> {}
    }
  }

  void requireAllReleased() {
    MUTEXES.require(holds.isEmpty(), "never released: " + holds.keySet());
  }

  private void acquired(LogEvent event) {
    LogEvent request = requests.remove(event.thread());
    MUTEXES.require(
        request != null
            && request.number("wait_id") == event.number("wait_id")
            && request.text("kind").equals(event.text("kind")),
        "it follows no mutex_acquire of the same kind and wait id");
    Holder holder = holderOf(event);
    Holds held = holds.computeIfAbsent(holder, unused -> new Holds());
    MUTEXES.require(
        held.first == 0 || holder.atomic() || holder.thread() == ANY_THREAD,
        "a further hold must be a nest_lock");
    held.first++;
  }

  private void nested(LogEvent event) {
    Holds held = holds.get(new Holder(event.thread(), event.number("wait_id"), false));
    MUTEXES.require(held != null, "the thread does not hold the mutex");
    held.nested += event.isBegin() ? 1 : -1;
    MUTEXES.require(held.nested >= 0, "the thread has no further hold");
    requests.remove(event.thread());
  }

  private void released(LogEvent event) {
    Holder holder = holderOf(event);
    Holds held = holds.get(holder);
    MUTEXES.require(held != null, "the mutex is not held");
    held.first--;
    if (held.first == 0) {
      MUTEXES.require(held.nested == 0, "the thread has further holds");
      holds.remove(holder);
    }
  }

  private static Holder holderOf(LogEvent event) {
    String kind = event.text("kind");
    long thread = kind.equals("lock") || kind.equals("test_lock") ? ANY_THREAD : event.thread();
    return new Holder(thread, event.number("wait_id"), kind.equals("atomic"));
  }
}
