package jompt.internal.tools.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Jackson's generator, with shorthand for the shapes that reports are made of. */
final class JsonOut {
  /** Writes the fields of one object. */
  interface Fields<T> {
    void write(T value) throws IOException;
  }

  /** Writes the fields of an object that needs no argument. */
  interface Body {
    void write() throws IOException;
  }

  // Escaping keeps a name intact even if it is not well-formed Unicode.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
          .build();

  private final JsonGenerator json;

  private JsonOut(JsonGenerator json) {
    this.json = json;
  }

  static byte[] document(Fields<JsonOut> fields) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(bytes, fields);
    return bytes.toByteArray();
  }

  /** Writes one object, in ASCII, and closes the stream. */
  static void write(OutputStream stream, Fields<JsonOut> fields) {
    try (JsonGenerator json = FACTORY.createGenerator(stream)) {
      json.enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
      json.writeStartObject();
      fields.write(new JsonOut(json));
      json.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  void object(String name, Body body) throws IOException {
    json.writeObjectFieldStart(name);
    body.write();
    json.writeEndObject();
  }

  <T> void objects(String name, Iterable<T> values, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      json.writeStartObject();
      fields.write(value);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  void strings(String name, Collection<?> values) throws IOException {
    json.writeArrayFieldStart(name);
    for (Object value : values) {
      json.writeString(value.toString());
    }
    json.writeEndArray();
  }

  void numbers(String name, double[] values) throws IOException {
    json.writeArrayFieldStart(name);
    for (double value : values) {
      json.writeNumber(rounded(value));
    }
    json.writeEndArray();
  }

  void string(String name, String value) throws IOException {
    json.writeStringField(name, value);
  }

  void bool(String name, boolean value) throws IOException {
    json.writeBooleanField(name, value);
  }

  void count(String name, long value) throws IOException {
    json.writeNumberField(name, value);
  }

  void count(String name, OptionalLong value) throws IOException {
    if (value.isPresent()) {
      count(name, value.getAsLong());
    } else {
      unknown(name);
    }
  }

  void instant(String name, @Nullable Instant value) throws IOException {
    if (value == null) {
      unknown(name);
    } else {
      string(name, value.truncatedTo(ChronoUnit.MILLIS).toString());
    }
  }

  void ratio(String name, double value) throws IOException {
    json.writeNumberField(name, rounded(value));
  }

  void seconds(String name, long nanos) throws IOException {
    BigDecimal seconds = BigDecimal.valueOf(nanos, 9).stripTrailingZeros();
    json.writeNumberField(name, seconds.setScale(Math.max(1, seconds.scale())));
  }

  void unknown(String name) throws IOException {
    json.writeNullField(name);
  }

  private static BigDecimal rounded(double value) {
    return BigDecimal.valueOf(Math.round(value * 1000), 3).stripTrailingZeros();
  }
}
