package jompt.internal.agent.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every option, with its default and its line of help. */
public enum Option {
  PORT(
      Arity.ONE,
      "19464",
      "Serves /metrics and the report. 0 picks a free port, off serves nothing."),
  HOST(Arity.ONE, "127.0.0.1", "Address to bind."),
  TOKEN(Arity.ONE, "", "Opens the application's data on the port. Random unless you give one."),
  MODE(Arity.ONE, "metrics", "off, states, metrics (cheap enough to leave on) or profile."),
  REPORT(Arity.MANY, "", "File written at exit: .html, .json or .txt."),
  HISTORY(Arity.ONE, "1h", "How far back a time range can reach. off keeps only totals."),
  INCIDENTS(Arity.ONE, "", "Folder in which each new finding leaves a report at once."),
  OTLP(Arity.ONE, "", "Base URL of an OTLP/HTTP receiver to push the metrics to."),
  TRACE(Arity.ONE, "", "File for a Perfetto timeline."),
  EVENTS(Arity.ONE, "", "File for every callback, as JSON Lines."),
  MAXSIZE(
      Arity.ONE,
      "256MB",
      "Size at which the trace and the event log each end. off lets them grow."),
  TOOL(Arity.MANY, "", "A Java tool's jar or a native tool's library."),
  INTEGRATION(Arity.MANY, "", "A jar that describes further libraries."),
  APPLICATION(Arity.MANY, "", "Packages whose code counts as the application's."),
  STALL(Arity.ONE, "10s", "How long a wait lasts before it is looked into."),
  INCLUDE(Arity.MANY, "", "Watch only these rules; rewrite only these packages."),
  EXCLUDE(Arity.MANY, "", "Leave these rules or packages alone."),
  CONFIG(Arity.ONE, "", "A properties file of further options."),
  HELP(Arity.FLAG, "", "Print this list."),
  VERSION(Arity.FLAG, "", "Print jompt's version.");

  enum Arity {
    FLAG,
    ONE,
    MANY
  }

  private final Arity arity;
  private final String defaultValue;
  private final String meaning;

  Option(Arity arity, String defaultValue, String meaning) {
    this.arity = arity;
    this.defaultValue = defaultValue;
    this.meaning = meaning;
  }

  /** Returns the help text, one option a line. */
  public static String usage() {
    StringBuilder text =
        new StringBuilder("java -javaagent:jompt.jar[=key=value,key=value] -jar app.jar\n");
    for (Option option : values()) {
      text.append(String.format("  %-12s %s", option.key(), option.meaning))
          .append(option.isRepeatable() ? " Repeatable." : "")
          .append(option.defaultValue.isEmpty() ? "" : " Default: " + option.defaultValue)
          .append('\n');
    }
    return text.append("Each is also a property (-Djompt.port) and a variable (JOMPT_PORT).")
        .toString();
  }

  /** Returns the name as people type it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the default as people would type it, or an empty string for none. */
  public String defaultValue() {
    return defaultValue;
  }

  boolean isRepeatable() {
    return arity == Arity.MANY;
  }

  boolean isFlag() {
    return arity == Arity.FLAG;
  }

  /** Finds an option, whatever its letter case, dashes or {@code jompt.} prefix. */
  static Optional<Option> named(String typed) {
    String key = normalize(typed);
    for (Option option : values()) {
      if (option.key().equals(key)) {
        return Optional.of(option);
      }
    }
    return Optional.empty();
  }

  static String normalize(String typed) {
    String key = typed.strip().toLowerCase(Locale.ROOT);
    for (String prefix : List.of("--", "-djompt.", "-", "jompt.", "jompt_")) {
      if (key.startsWith(prefix)) {
        key = key.substring(prefix.length());
      }
    }
    return key;
  }

  static List<String> keys() {
    List<String> keys = new ArrayList<>();
    for (Option option : values()) {
      keys.add(option.key());
    }
    return keys;
  }
}
