package jompt.internal.tools.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import jompt.ompt.OmptConstant;

/** Collects events as JSON Lines. For one thread only. */
final class EventFormat {
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final Map<OmptConstant, String> names = new HashMap<>();
  private final JsonGenerator json;
  private final long startNanos;

  EventFormat(long startNanos) throws IOException {
    this.startNanos = startNanos;
    json = new JsonFactory().createGenerator(lines).setRootValueSeparator(null);
  }

  void add(Event event) throws IOException {
    startLine(event.nanoTime, event.thread, nameOf(event.callback));
    for (int field = 0; field < event.fieldCount(); field++) {
      json.writeFieldName(event.key(field));
      writeValue(event.value(field));
    }
    endLine();
  }

  /** Adds the line that ends a log from which events are missing. */
  void addTruncated(String reason) throws IOException {
    startLine(System.nanoTime(), 0, "truncated");
    json.writeStringField("reason", reason);
    endLine();
  }

  /** Returns the lines added since the last call. */
  byte[] takeLines() throws IOException {
    json.flush();
    byte[] taken = lines.toByteArray();
    lines.reset();
    return taken;
  }

  private void startLine(long nanoTime, long thread, String name) throws IOException {
    json.writeStartObject();
    json.writeNumberField("t", nanoTime - startNanos);
    json.writeNumberField("thread", thread);
    json.writeStringField("event", name);
  }

  private void endLine() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private void writeValue(Object value) throws IOException {
    if (value instanceof Number number) {
      json.writeNumber(number.longValue());
    } else if (value instanceof OmptConstant constant) {
      json.writeString(nameOf(constant));
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Collection<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        writeValue(element);
      }
      json.writeEndArray();
    } else {
      json.writeString(value.toString());
    }
  }

  private String nameOf(OmptConstant constant) {
    return names.computeIfAbsent(constant, OmptConstant::omptName);
  }
}
