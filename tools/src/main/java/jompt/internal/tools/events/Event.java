package jompt.internal.tools.events;

import jompt.ompt.Callback;

/** One line of the log, before it is formatted. It holds none of the application's objects. */
final class Event {
  final long nanoTime = System.nanoTime();
  final long thread;
  final Callback callback;

  /** Each key, followed by its value. */
  final Object[] fields;

  Event(long thread, Callback callback, Object... fields) {
    this.thread = thread;
    this.callback = callback;
    this.fields = fields;
  }
}
