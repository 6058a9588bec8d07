package jompt.internal.agent.options;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Consumer;
import jompt.internal.tools.text.Printable;
import org.jspecify.annotations.Nullable;

/** The options of one source, still as text. */
final class Settings {
  /**
   * One value.
   *
   * @param label how a message points at it, such as {@code JOMPT_PORT=x}
   */
  record Setting(String value, String label) {}

  /** As long as a path can be. */
  private static final int LONGEST_VALUE = 4_096;

  private static final int LONGEST_QUOTE = 160;

  private final Map<Option, List<Setting>> settings = new EnumMap<>(Option.class);
  private final Consumer<String> problems;

  Settings(Consumer<String> problems) {
    this.problems = problems;
  }

  /** Reads {@code key=value,key=value}. An item with no key goes on with a repeatable option. */
  static Settings ofArgument(@Nullable String argument, Consumer<String> problems) {
    Settings settings = new Settings(problems);
    Option open = null;
    for (String item : split(argument == null ? "" : argument)) {
      int equals = isQuote(item.charAt(0)) ? -1 : item.indexOf('=');
      if (equals < 0 && open != null && Option.named(item).isEmpty()) {
        settings.add(open, item, open.key() + "=");
        continue;
      }
      String key = equals < 0 ? item : item.substring(0, equals).strip();
      String value = equals < 0 ? "" : item.substring(equals + 1);
      open = settings.add(key, value, "").filter(Option::isRepeatable).orElse(null);
    }
    return settings;
  }

  static Settings ofProperties(Properties properties, Consumer<String> problems) {
    Settings settings = new Settings(problems);
    for (String name : new TreeSet<>(properties.stringPropertyNames())) {
      settings.addIfMeantForUs("jompt.", name, properties.getProperty(name, ""), "-D");
    }
    return settings;
  }

  static Settings ofEnvironment(Map<String, String> environment, Consumer<String> problems) {
    Settings settings = new Settings(problems);
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      settings.addIfMeantForUs("jompt_", variable.getKey(), variable.getValue(), "");
    }
    return settings;
  }

  List<Setting> get(Option option) {
    return settings.getOrDefault(option, List.of());
  }

  /**
   * Adds a value, or complains of an unknown key.
   *
   * @param origin what a message puts before the key
   */
  Optional<Option> add(String key, String value, String origin) {
    Optional<Option> option = Option.named(key);
    if (option.isPresent()) {
      add(option.get(), value, origin + key + "=");
    } else {
      String advice = Spelling.advice(Option.normalize(key), Option.keys());
      problems.accept(
          "ignored the unknown option "
              + origin
              + Printable.cut(key, LONGEST_QUOTE)
              + ": "
              + advice);
    }
    return option;
  }

  private void add(Option option, String text, String label) {
    List<String> values = option.isRepeatable() ? split(text) : List.of(text.strip());
    if (text.isBlank() && !option.isFlag()) {
      problems.accept("ignored " + label + ": it needs a value, as in " + option.key() + "=VALUE");
      return;
    }
    for (String value : values) {
      String withoutPassword =
          option == Option.OTLP ? value.substring(value.lastIndexOf('@') + 1) : value;
      String quoted = label + Printable.cut(withoutPassword, LONGEST_QUOTE);
      if (value.length() > LONGEST_VALUE) {
        problems.accept("ignored " + label + ": its value is far too long.");
      } else if (runsIntoAnotherOption(value)) {
        problems.accept("ignored " + quoted + ": separate options with commas.");
      } else {
        settings
            .computeIfAbsent(option, unused -> new ArrayList<>())
            .add(new Setting(unquote(value), quoted));
      }
    }
  }

  /**
   * Scripts and Kubernetes define names such as {@code JOMPT_JAR} and {@code JOMPT_PORT_19464_TCP},
   * and blank out variables to unset them. So only an option's name or a near miss counts.
   */
  private void addIfMeantForUs(String prefix, String name, String value, String origin) {
    if (!name.regionMatches(true, 0, prefix, 0, prefix.length()) || value.isBlank()) {
      return;
    }
    String key = Option.normalize(name);
    Optional<String> nearest = Spelling.nearest(key, Option.keys());
    if (nearest.isPresent()
        && key.indexOf('_') < 0
        && !Option.named(nearest.get()).orElseThrow().isFlag()) {
      add(name, value, origin);
    }
  }

  /** Spots {@code events=a.jsonl port=0}, which would otherwise pass for a file name. */
  private static boolean runsIntoAnotherOption(String value) {
    int equals = value.indexOf('=');
    int gap = Math.max(value.lastIndexOf(' ', equals), value.lastIndexOf(';', equals));
    return gap >= 0 && Option.named(value.substring(gap + 1, equals)).isPresent();
  }

  /** Splits at commas, except within a value that is quoted whole. Drops blank items. */
  private static List<String> split(String text) {
    List<String> items = new ArrayList<>();
    int start = 0;
    char previous = ',';
    for (int at = 0; at <= text.length(); at++) {
      char character = at < text.length() ? text.charAt(at) : ',';
      if (isQuote(character) && (previous == ',' || previous == '=')) {
        at = Math.max(at, text.indexOf(character, at + 1));
      } else if (character == ',') {
        String item = text.substring(start, at).strip();
        if (!item.isEmpty()) {
          items.add(item);
        }
        start = at + 1;
      }
      previous = Character.isWhitespace(character) ? previous : character;
    }
    return items;
  }

  private static String unquote(String value) {
    int last = value.length() - 1;
    boolean quoted = last > 0 && isQuote(value.charAt(0)) && value.charAt(last) == value.charAt(0);
    return quoted ? value.substring(1, last) : value;
  }

  private static boolean isQuote(char character) {
    return character == '"' || character == '\'';
  }
}
