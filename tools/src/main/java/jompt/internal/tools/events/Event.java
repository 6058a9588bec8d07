package jompt.internal.tools.events;

import jompt.ompt.Callback;
import jompt.ompt.OmptThread;

/**
 * One line of the log, before it is formatted. It holds none of the application's objects. Its
 * thread fills it and then queues it, after which only the writer reads it.
 */
final class Event {
  /** As many as {@code task_create} has. */
  private static final int MAX_FIELDS = 7;

  final long nanoTime = System.nanoTime();
  final long thread;
  final boolean mayBeVirtual;
  final Callback callback;

  /** Each key, followed by its value. */
  private final Object[] fields = new Object[2 * MAX_FIELDS];

  private int fieldCount;

  Event(OmptThread thread, Callback callback) {
    this(thread.id(), thread.isVirtual(), callback);
  }

  Event(long thread, boolean mayBeVirtual, Callback callback) {
    this.thread = thread;
    this.mayBeVirtual = mayBeVirtual;
    this.callback = callback;
  }

  Event with(String key, Object value) {
    fields[2 * fieldCount] = key;
    fields[2 * fieldCount + 1] = value;
    fieldCount++;
    return this;
  }

  int fieldCount() {
    return fieldCount;
  }

  String key(int field) {
    return (String) fields[2 * field];
  }

  Object value(int field) {
    return fields[2 * field + 1];
  }
}
