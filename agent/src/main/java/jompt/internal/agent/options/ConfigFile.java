package jompt.internal.agent.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a properties file. {@link Properties} parses each entry, but cannot take the whole file:
 * keys may repeat, a comment may end a line, and messages name the line.
 */
final class ConfigFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_VALUES = 2_000;
  private static final int MOST_UNKNOWN_KEYS = 3;
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final char NOT_UTF_8 = '\uFFFD';

  /** The escapes that {@link Properties#store} writes for a path. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\:=#! ]|u\\p{XDigit}{4})");

  private static final Pattern COMMENT = Pattern.compile("^[#!]|\\h#(\\h|$)");

  private record Entry(int line, String key, String value) {}

  private ConfigFile() {}

  static Settings read(Path file, Consumer<String> problems) {
    Settings settings = new Settings(problems);
    try {
      List<Entry> entries = entriesOf(text(file).lines().toList());
      checkIsMeantForUs(entries);
      for (Entry entry : entries) {
        String origin = file + ":" + entry.line + ": ";
        if (entry.key.indexOf(NOT_UTF_8) >= 0 || entry.value.indexOf(NOT_UTF_8) >= 0) {
          problems.accept("ignored " + origin + "it is not UTF-8. Save the file as UTF-8.");
        } else {
          settings.add(entry.key, entry.value, origin);
        }
      }
    } catch (IOException refused) {
      String reason =
          Files.exists(file) ? refused.getMessage() : "there is no " + file.toAbsolutePath();
      problems.accept("ignored config=" + file + ": " + reason);
    }
    return settings;
  }

  private static String text(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = new BufferedInputStream(in).readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IOException("it is larger than 1 MB. Is it the right file?");
      }
      String text = new String(bytes, UTF_8);
      if (text.indexOf(0) >= 0) {
        throw new IOException("it is not UTF-8 text. Save it as UTF-8.");
      }
      return text.replace(BYTE_ORDER_MARK, "").replace('\u00a0', ' ');
    }
  }

  /** Comments go first, so that nothing in one changes what is read. */
  private static List<Entry> entriesOf(List<String> lines) throws IOException {
    List<Entry> entries = new ArrayList<>();
    StringBuilder entry = new StringBuilder();
    int firstLine = 0;
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index).strip();
      Matcher comment = COMMENT.matcher(line);
      String text = comment.find() ? line.substring(0, comment.start()).strip() : line;
      if (text.isEmpty() && !line.isEmpty()) {
        continue;
      }
      // The line before ended in a folder such as C:\runs\, and was not meant to go on.
      if (!entry.isEmpty() && setsAnOption(text)) {
        parse(entry.toString(), firstLine, entries);
        entry.setLength(0);
      }
      firstLine = entry.isEmpty() ? index + 1 : firstLine;
      boolean goesOn = text.endsWith("\\") && !text.endsWith("\\\\") && index + 1 < lines.size();
      entry.append(text, 0, text.length() - (goesOn ? 1 : 0));
      if (!goesOn) {
        parse(entry.toString(), firstLine, entries);
        entry.setLength(0);
      }
    }
    parse(entry.toString(), firstLine, entries);
    return entries;
  }

  private static boolean setsAnOption(String line) {
    String[] parts = line.split("[=:]", 2);
    return parts.length == 2 && Option.named(parts[0]).isPresent();
  }

  private static void parse(String entry, int line, List<Entry> entries) throws IOException {
    if (entry.isEmpty() || entries.size() > MOST_VALUES) {
      return;
    }
    Properties parsed = new Properties();
    parsed.load(new StringReader(escaped(entry)));
    for (String key : parsed.stringPropertyNames()) {
      entries.add(new Entry(line, key, parsed.getProperty(key, "")));
    }
  }

  /** Keeps {@code C:\temp\run.html} a path, where the format would see a tab and a return. */
  private static String escaped(String entry) {
    boolean hasBareBackslash = ESCAPE.matcher(entry).replaceAll("").contains("\\");
    return hasBareBackslash ? entry.replace("\\", "\\\\") : entry;
  }

  /** Another program's {@code port} must not pass for ours, nor each of its keys cost a line. */
  private static void checkIsMeantForUs(List<Entry> entries) throws IOException {
    int unknown = 0;
    int values = 0;
    for (Entry entry : entries) {
      unknown += Option.named(entry.key).isEmpty() ? 1 : 0;
      values += entry.value.split(",", MOST_VALUES + 1).length;
    }
    if (unknown > MOST_UNKNOWN_KEYS && unknown > entries.size() - unknown) {
      throw new IOException("most of its keys are no options of jompt. Is it the right file?");
    }
    if (values > MOST_VALUES) {
      throw new IOException("it has more than " + MOST_VALUES + " values. Is it the right file?");
    }
  }
}
