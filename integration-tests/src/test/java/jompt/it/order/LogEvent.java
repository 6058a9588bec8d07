package jompt.it.order;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.util.List;
import java.util.Map;

/** One line of an event log. Asking for a key that it lacks throws. */
public record LogEvent(Map<String, Object> fields) {
  private static final ObjectReader JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readerFor(new TypeReference<Map<String, Object>>() {});

  public static LogEvent parse(String line) {
    try {
      return new LogEvent(JSON.readValue(line));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("not a JSON object: " + line, e);
    }
  }

  public String name() {
    return text("event");
  }

  public boolean is(String name) {
    return name().equals(name);
  }

  public long thread() {
    return number("thread");
  }

  public boolean isBegin() {
    return text("endpoint").equals("begin");
  }

  public boolean hasFlag(String flag) {
    return list("flags").contains(flag);
  }

  public boolean has(String key) {
    return fields.containsKey(key);
  }

  public String text(String key) {
    return get(key, String.class);
  }

  public long number(String key) {
    return get(key, Number.class).longValue();
  }

  public List<?> list(String key) {
    return get(key, List.class);
  }

  private <T> T get(String key, Class<T> type) {
    Object value = fields.get(key);
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException(
          "no " + type.getSimpleName() + " " + key + " in " + fields);
    }
    return type.cast(value);
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
