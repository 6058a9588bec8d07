package jompt.internal.agent.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads a properties file an entry at a time, so that keys may repeat and messages name a line. */
final class ConfigFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** The escapes that {@link Properties#store} writes for a path. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\:=#! ]|u\\p{XDigit}{4})");

  private static final Pattern TRAILING_COMMENT = Pattern.compile("\\h+#(\\h.*)?$");

  private ConfigFile() {}

  static Settings read(Path file, Consumer<String> problems) {
    Settings settings = new Settings(problems);
    try {
      addEntries(text(file).lines().toList(), file, settings);
    } catch (NoSuchFileException missing) {
      problems.accept("ignored config=" + file + ": there is no " + file.toAbsolutePath());
    } catch (CharacterCodingException notUtf8) {
      problems.accept("ignored config=" + file + ": it is not UTF-8. Save it as UTF-8.");
    } catch (IOException unreadable) {
      problems.accept("ignored config=" + file + ": " + unreadable);
    }
    return settings;
  }

  private static String text(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IOException("larger than 1 MB");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf(0) >= 0) {
        throw new CharacterCodingException();
      }
      return text.replace(BYTE_ORDER_MARK, "").replace('\u00a0', ' ');
    }
  }

  private static void addEntries(List<String> lines, Path file, Settings settings)
      throws IOException {
    int next = 0;
    while (next < lines.size()) {
      String origin = file + ":" + (next + 1) + ": ";
      String entry = lines.get(next++).strip();
      if (entry.startsWith("#") || entry.startsWith("!")) {
        continue;
      }
      while (entry.endsWith("\\") && !entry.endsWith("\\\\") && next < lines.size()) {
        entry = entry.substring(0, entry.length() - 1) + lines.get(next++).strip();
      }
      Properties parsed = new Properties();
      parsed.load(new StringReader(escaped(TRAILING_COMMENT.matcher(entry).replaceFirst(""))));
      for (String key : parsed.stringPropertyNames()) {
        settings.add(key, parsed.getProperty(key, ""), origin);
      }
    }
  }

  /** Keeps {@code C:\temp\run.html} a path, where the format would see a tab and a return. */
  private static String escaped(String entry) {
    boolean hasBareBackslash = ESCAPE.matcher(entry).replaceAll("").contains("\\");
    return hasBareBackslash ? entry.replace("\\", "\\\\") : entry;
  }
}
