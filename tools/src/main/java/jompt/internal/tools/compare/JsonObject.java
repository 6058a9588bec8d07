package jompt.internal.tools.compare;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of a report. A field that is missing, as in an older report, reads as empty. */
record JsonObject(Map<String, Object> fields) {
  /** Reads the object at whose start the parser stands. */
  static JsonObject read(JsonParser parser) throws IOException {
    Map<String, Object> fields = new HashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      Object value = readValue(parser);
      if (value != null) {
        fields.put(name, value);
      }
    }
    return new JsonObject(fields);
  }

  private static @Nullable Object readValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> read(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        if (!Double.isFinite(parser.getDoubleValue())) {
          throw new JsonParseException(parser, "a number is too large");
        }
        yield parser.getDoubleValue();
      }
      default -> null;
    };
  }

  boolean has(String name) {
    return fields.containsKey(name);
  }

  boolean isTrue(String name) {
    return fields.get(name) instanceof Boolean value && value;
  }

  double number(String name) {
    return fields.get(name) instanceof Double value ? value : 0;
  }

  String text(String name) {
    return fields.get(name) instanceof String value ? value : "";
  }

  JsonObject object(String name) {
    return fields.get(name) instanceof JsonObject value ? value : new JsonObject(Map.of());
  }

  <T> List<T> list(String name, Class<T> type) {
    return fields.get(name) instanceof List<?> items
        ? items.stream().filter(type::isInstance).map(type::cast).toList()
        : List.of();
  }

  List<JsonObject> objects(String name) {
    return list(name, JsonObject.class);
  }
}
