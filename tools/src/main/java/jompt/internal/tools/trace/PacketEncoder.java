package jompt.internal.tools.trace;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;

/** Turns events into the packets of {@code perfetto.protos.Trace}. One thread uses it. */
final class PacketEncoder {
  private static final int TRACE_PACKET = 1;

  private static final int PACKET_TIMESTAMP = 8;
  private static final int PACKET_SEQUENCE_ID = 10;
  private static final int PACKET_TRACK_EVENT = 11;
  private static final int PACKET_INTERNED_DATA = 12;
  private static final int PACKET_SEQUENCE_FLAGS = 13;
  private static final int PACKET_TRACK_DESCRIPTOR = 60;
  private static final int INCREMENTAL_STATE_CLEARED = 1;
  private static final int NEEDS_INCREMENTAL_STATE = 2;

  private static final int TRACK_UUID = 1;
  private static final int TRACK_PROCESS = 3;
  private static final int TRACK_THREAD = 4;
  private static final int PROCESS_PID = 1;
  private static final int PROCESS_NAME = 6;
  private static final int THREAD_PID = 1;
  private static final int THREAD_TID = 2;
  private static final int THREAD_NAME = 5;

  private static final int EVENT_CATEGORY_IID = 3;
  private static final int EVENT_ANNOTATION = 4;
  private static final int EVENT_TYPE = 9;
  private static final int EVENT_NAME_IID = 10;
  private static final int EVENT_TRACK_UUID = 11;
  private static final int EVENT_NAME = 23;
  private static final int EVENT_FLOW = 47;
  private static final int EVENT_TERMINATING_FLOW = 48;
  private static final int SLICE_BEGIN = 1;
  private static final int SLICE_END = 2;
  private static final int INSTANT = 3;

  private static final int ANNOTATION_NAME_IID = 1;
  private static final int ANNOTATION_STRING_IID = 17;

  private static final int INTERNED_CATEGORIES = 1;
  private static final int INTERNED_EVENT_NAMES = 2;
  private static final int INTERNED_ANNOTATION_NAMES = 3;
  private static final int INTERNED_ANNOTATION_STRINGS = 29;
  private static final int INTERNED_IID = 1;
  private static final int INTERNED_TEXT = 2;

  /** Beyond this many texts, all are forgotten and spelled out again when they are next used. */
  static final int MAX_INTERNED = 8_192;

  /** Thread ids are positive, so the uuid of the process's track can be none of theirs. */
  private static final long PROCESS_UUID = Long.MIN_VALUE;

  private record Interned(int table, Object value) {}

  private final ProtoBuffer trace;
  private final long pid;
  private final Map<Interned, Integer> internedIds = new HashMap<>();
  private final ProtoBuffer packet = new ProtoBuffer();
  private final ProtoBuffer body = new ProtoBuffer();
  private final ProtoBuffer inner = new ProtoBuffer();
  private final ProtoBuffer newlyInterned = new ProtoBuffer();
  private final ProtoBuffer entry = new ProtoBuffer();

  /** Starts a trace in {@code trace}, to which it only ever adds whole packets. */
  PacketEncoder(ProtoBuffer trace, long pid) {
    this.trace = trace;
    this.pid = pid;
    inner.number(PROCESS_PID, pid).string(PROCESS_NAME, "java");
    body.number(TRACK_UUID, PROCESS_UUID).message(TRACK_PROCESS, inner);
    packet.message(PACKET_TRACK_DESCRIPTOR, body);
    endPacket(INCREMENTAL_STATE_CLEARED);
  }

  void encode(TraceEvent event) {
    describe(event.track());
    if (event.type() != TraceEvent.Type.INSTANT) {
      closeFrom(event);
    }
    if (event.type() == TraceEvent.Type.BEGIN) {
      event.track().openDepths.set(event.depth());
      named(event, SLICE_BEGIN);
    } else if (event.type() == TraceEvent.Type.INSTANT) {
      named(event, INSTANT);
    }
  }

  /** Marks where and why the trace ends. It needs nothing that earlier packets said. */
  void encodeEnd(long time, String reason) {
    body.string(EVENT_NAME, "the trace ends here: " + reason)
        .number(EVENT_TYPE, INSTANT)
        .number(EVENT_TRACK_UUID, PROCESS_UUID);
    packet.number(PACKET_TIMESTAMP, time).message(PACKET_TRACK_EVENT, body);
    endPacket(NEEDS_INCREMENTAL_STATE);
  }

  /** Ends the slices at the event's depth and above. So a dropped event unbalances nothing. */
  private void closeFrom(TraceEvent event) {
    BitSet open = event.track().openDepths;
    while (open.length() > event.depth()) {
      open.clear(open.length() - 1);
      endEvent(event, SLICE_END);
    }
  }

  private void describe(Track track) {
    if (track.isDescribed) {
      return;
    }
    track.isDescribed = true;
    inner.number(THREAD_PID, pid).number(THREAD_TID, track.threadId & Integer.MAX_VALUE);
    inner.string(THREAD_NAME, track.name);
    body.number(TRACK_UUID, track.threadId).message(TRACK_THREAD, inner);
    packet.message(PACKET_TRACK_DESCRIPTOR, body);
    endPacket(NEEDS_INCREMENTAL_STATE);
  }

  private void named(TraceEvent event, int type) {
    if (internedIds.size() > MAX_INTERNED) {
      internedIds.clear();
      endPacket(INCREMENTAL_STATE_CLEARED);
    }
    body.number(EVENT_CATEGORY_IID, intern(INTERNED_CATEGORIES, event.category()));
    body.number(EVENT_NAME_IID, intern(INTERNED_EVENT_NAMES, event.name()));
    if (event.detail() instanceof Site site) {
      annotate("site", site);
    } else if (event.detail() instanceof WaitId waitId) {
      annotate("object", waitId.name());
    }
    if (event.flow() != 0) {
      body.fixed64(event.flow() > 0 ? EVENT_FLOW : EVENT_TERMINATING_FLOW, Math.abs(event.flow()));
    }
    endEvent(event, type);
  }

  private void annotate(String name, Object value) {
    inner.number(ANNOTATION_NAME_IID, intern(INTERNED_ANNOTATION_NAMES, name));
    inner.number(ANNOTATION_STRING_IID, intern(INTERNED_ANNOTATION_STRINGS, value));
    body.message(EVENT_ANNOTATION, inner);
  }

  private int intern(int table, Object value) {
    Interned key = new Interned(table, value);
    Integer id = internedIds.get(key);
    if (id == null) {
      id = internedIds.size() + 1;
      internedIds.put(key, id);
      String text = value instanceof ThreadState state ? state.omptName() : value.toString();
      newlyInterned.message(table, entry.number(INTERNED_IID, id).string(INTERNED_TEXT, text));
    }
    return id;
  }

  private void endEvent(TraceEvent event, int type) {
    body.number(EVENT_TYPE, type).number(EVENT_TRACK_UUID, event.track().threadId);
    packet.number(PACKET_TIMESTAMP, event.time()).message(PACKET_TRACK_EVENT, body);
    if (newlyInterned.size() > 0) {
      packet.message(PACKET_INTERNED_DATA, newlyInterned);
    }
    endPacket(NEEDS_INCREMENTAL_STATE);
  }

  private void endPacket(int flags) {
    packet.number(PACKET_SEQUENCE_ID, 1).number(PACKET_SEQUENCE_FLAGS, flags);
    trace.message(TRACE_PACKET, packet);
  }
}
