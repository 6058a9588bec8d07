package jompt.internal.tools.diagnosis.listing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import jompt.ompt.Site;
import jompt.ompt.waits.WaitInspector;
import jompt.ompt.waits.WaitSnapshot;

/**
 * Every thread, grouped by stack. All of it is the application's data.
 *
 * @param groups the groups, those that wait for something first
 * @param notes what could not be known, as sentences
 */
public record ThreadListing(List<Group> groups, List<String> notes) {
  /**
   * Threads with one stack that wait for the same thing.
   *
   * @param threads their names, which may be fewer than {@code count}
   * @param waitsFor for what and for whom they wait, or empty
   * @param nanos how long the longest of these waits has lasted, or -1 if that is not known
   */
  public record Group(
      List<String> threads,
      long count,
      String state,
      String waitsFor,
      long nanos,
      List<String> stack) {}

  /** Reads the threads now. */
  public static ThreadListing of(WaitInspector inspector) {
    WaitSnapshot snapshot = inspector.survey();
    return new ThreadListing(
        snapshot.threads().stream()
            .map(
                thread ->
                    new Group(
                        List.of(thread.name()),
                        1,
                        thread.waiting().kind().name(),
                        "",
                        -1,
                        thread.frames().stream().map(Site::toString).toList()))
            .toList(),
        snapshot.gaps());
  }

  /** Returns what {@code threads} prints. */
  public String toText() {
    return groups.toString();
  }

  /** Returns what {@code threads --json} prints. */
  public String toJson() {
    StringWriter text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator json = factory.createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("schema", 1);
      json.writeArrayFieldStart("groups");
      for (Group group : groups) {
        json.writeStartObject();
        writeList(json, "threads", group.threads);
        json.writeNumberField("count", group.count);
        json.writeStringField("state", group.state);
        json.writeStringField("waits_for", group.waitsFor);
        if (group.nanos < 0) {
          json.writeNullField("seconds");
        } else {
          json.writeNumberField("seconds", group.nanos / 1_000_000 / 1e3);
        }
        writeList(json, "stack", group.stack);
        json.writeEndObject();
      }
      json.writeEndArray();
      writeList(json, "unknown", notes);
      json.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static void writeList(JsonGenerator json, String name, List<String> texts)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
