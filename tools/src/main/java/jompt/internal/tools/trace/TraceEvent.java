package jompt.internal.tools.trace;

import org.jspecify.annotations.Nullable;

/**
 * What a callback hands to the writer. Turning names into text is left to the writer's thread.
 *
 * @param time nanoseconds since the trace began
 * @param depth how many slices are open beneath this one, whether or not their events were dropped
 * @param name a string, a site or a thread state
 * @param detail the site or wait id that the event is about
 * @param flow the id of an arrow that starts here if positive, or ends here if negative
 */
record TraceEvent(
    Type type,
    Track track,
    long time,
    int depth,
    String category,
    Object name,
    @Nullable Object detail,
    long flow) {

  enum Type {
    BEGIN,
    END,
    INSTANT
  }

  static TraceEvent end(Track track, long time, int depth) {
    return new TraceEvent(Type.END, track, time, depth, "", "", null, 0);
  }

  static TraceEvent instant(
      Track track, long time, String category, String name, @Nullable Object detail, long flow) {
    return new TraceEvent(Type.INSTANT, track, time, 0, category, name, detail, flow);
  }
}
