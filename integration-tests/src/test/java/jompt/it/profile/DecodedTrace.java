package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A trace as Google's protobuf library reads it. The numbers are from {@code perfetto_trace.proto}.
 */
final class DecodedTrace {
  static final long BEGIN = 1;
  static final long END = 2;

  record Event(
      long type,
      String thread,
      long track,
      long time,
      String category,
      String name,
      List<Long> flowsOut,
      List<Long> flowsIn) {}

  /** An arrow from one event to another. */
  record Flow(Event from, Event to) {}

  final Map<Long, String> threadsByTrack = new HashMap<>();
  final List<Event> events = new ArrayList<>();
  private final Map<Long, String> categories = new HashMap<>();
  private final Map<Long, String> names = new HashMap<>();

  DecodedTrace(Path file) {
    try {
      UnknownFieldSet trace = UnknownFieldSet.parseFrom(Files.readAllBytes(file));
      assertThat(trace.asMap()).containsOnlyKeys(1);
      for (UnknownFieldSet packet : messages(trace, 1)) {
        read(packet);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  long count(String category) {
    return events.stream().filter(event -> event.category().equals(category)).count();
  }

  List<Flow> flows() {
    Map<Long, Event> starts = new HashMap<>();
    events.forEach(event -> event.flowsOut().forEach(id -> starts.put(id, event)));
    return events.stream()
        .flatMap(event -> event.flowsIn().stream().map(id -> new Flow(starts.get(id), event)))
        .toList();
  }

  private void read(UnknownFieldSet packet) throws InvalidProtocolBufferException {
    if ((number(packet, 13) & 1) != 0) {
      categories.clear();
      names.clear();
    }
    for (UnknownFieldSet interned : messages(packet, 12)) {
      messages(interned, 1).forEach(each -> categories.put(number(each, 1), text(each, 2)));
      messages(interned, 2).forEach(each -> names.put(number(each, 1), text(each, 2)));
    }
    for (UnknownFieldSet track : messages(packet, 60)) {
      messages(track, 4).forEach(thread -> threadsByTrack.put(number(track, 1), text(thread, 5)));
    }
    for (UnknownFieldSet event : messages(packet, 11)) {
      long type = number(event, 9);
      assertThat(threadsByTrack).containsKey(number(event, 11));
      events.add(
          new Event(
              type,
              threadsByTrack.get(number(event, 11)),
              number(event, 11),
              number(packet, 8),
              type == END ? "" : categories.get(number(event, 3)),
              type == END ? "" : names.get(number(event, 10)),
              event.getField(47).getFixed64List(),
              event.getField(48).getFixed64List()));
    }
  }

  private static List<UnknownFieldSet> messages(UnknownFieldSet message, int field)
      throws InvalidProtocolBufferException {
    List<UnknownFieldSet> messages = new ArrayList<>();
    for (ByteString bytes : message.getField(field).getLengthDelimitedList()) {
      messages.add(UnknownFieldSet.parseFrom(bytes));
    }
    return messages;
  }

  private static long number(UnknownFieldSet message, int field) {
    return message.getField(field).getVarintList().get(0);
  }

  private static String text(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().get(0).toStringUtf8();
  }
}
