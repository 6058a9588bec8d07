package jompt.internal.agent.options;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns text into values. Each method throws {@link IllegalArgumentException} with the fix. */
final class Values {
  private static final int HIGHEST_PORT = 65_535;
  private static final List<String> OFF = List.of("off", "false", "none", "no", "disabled");
  private static final List<String> ON = List.of("on", "true", "yes", "enabled", "1");
  private static final List<String> SIZE_UNITS = List.of("", "k", "m", "g", "t");
  private static final long SMALLEST_SIZE = 16 * 1024;

  private Values() {}

  /** Returns nothing for a word that means off. */
  static <T> Optional<T> unlessOff(String text, Function<String, T> parser) {
    return OFF.contains(lowerCase(text)) || text.equals("0")
        ? Optional.empty()
        : Optional.of(parser.apply(text));
  }

  /** Takes {@code com.acme.*} for {@code com.acme}. */
  static List<String> packages(List<String> names) {
    List<String> packages = new ArrayList<>();
    for (String name : names) {
      packages.add(name.replaceFirst("[.*]+$", ""));
    }
    return List.copyOf(packages);
  }

  static String token(String text) {
    if (text.isBlank() || OFF.contains(lowerCase(text)) || ON.contains(lowerCase(text))) {
      throw new IllegalArgumentException(
          "the token is always needed. Give a secret, or leave it out for a random one.");
    }
    return text;
  }

  /** The tool that pushes cannot check this: it must not be loaded before the boot classes are. */
  static URI url(String text) {
    if (text.matches("[^/]*//[^/]*@.*")) {
      throw new IllegalArgumentException("put credentials in OTEL_EXPORTER_OTLP_HEADERS.");
    }
    try {
      URI url = new URI(text);
      // Not getHost, which refuses the underscores that containers' names have.
      Matcher authority =
          Pattern.compile("(?:\\[.+]|[^:]+)(?::(\\d{1,5}))?")
              .matcher(String.valueOf(url.getRawAuthority()));
      if (String.valueOf(url.getScheme()).matches("(?i)https?")
          && url.getRawAuthority() != null
          && authority.matches()
          && (authority.group(1) == null || Integer.parseInt(authority.group(1)) <= HIGHEST_PORT)
          && url.getRawQuery() == null
          && url.getRawFragment() == null) {
        return url;
      }
    } catch (URISyntaxException malformed) {
      // Gets the same advice as another scheme.
    }
    throw new IllegalArgumentException("use a URL such as http://localhost:4318.");
  }

  /** Reads {@code 500MB}, {@code 1.5 GiB} or {@code 2g}, in powers of 1024 as the JVM does. */
  static long bytes(String text) {
    String typed = lowerCase(text);
    if (OFF.contains(typed) || typed.equals("unlimited")) {
      return Long.MAX_VALUE;
    }
    int unit = endOfRun(typed, 0, false);
    int power = SIZE_UNITS.indexOf(typed.substring(unit).replace("ib", "").replace("b", ""));
    try {
      double bytes = Double.parseDouble(typed.substring(0, unit)) * Math.pow(1024, power);
      if (power >= 0 && bytes >= SMALLEST_SIZE) {
        return (long) bytes;
      }
    } catch (NumberFormatException malformed) {
      // Gets the same advice as a size that is too small.
    }
    throw new IllegalArgumentException("use a size of 16KB or more, such as 500MB or 2GB, or off.");
  }

  static OptionalInt port(String text) {
    if (OFF.contains(lowerCase(text))) {
      return OptionalInt.empty();
    }
    try {
      int port = Integer.parseInt(text);
      if (port >= 0 && port <= HIGHEST_PORT) {
        return OptionalInt.of(port);
      }
    } catch (NumberFormatException notANumber) {
      // Gets the same advice as a number out of range.
    }
    throw new IllegalArgumentException(
        "use a number up to 65535, 0 for any free port, or off."
            + (text.contains(":") ? " The address goes in host=." : ""));
  }

  static String host(String text) {
    boolean hasPort = text.indexOf(':') >= 0 && text.indexOf(':') == text.lastIndexOf(':');
    if (text.isBlank() || hasPort || text.contains("/") || text.contains(" ")) {
      throw new IllegalArgumentException(
          "use a bare address such as 127.0.0.1 or 0.0.0.0. The port goes in port=.");
    }
    return text;
  }

  static Mode mode(String text) {
    List<String> names = new ArrayList<>();
    for (Mode mode : Mode.values()) {
      if (mode.name().equalsIgnoreCase(text)) {
        return mode;
      }
      names.add(mode.toString());
    }
    throw new IllegalArgumentException(Spelling.advice(lowerCase(text), names));
  }

  static boolean flag(String text) {
    return !OFF.contains(lowerCase(text));
  }

  /** Reads {@code 500ms}, {@code 1.5 s} or {@code 1m30s}. A bare number is ambiguous. */
  static Duration duration(String text) {
    String typed = lowerCase(text);
    // Not BigDecimal: from JDK 21 on it loads ForkJoinTask, which must wait for its added field.
    double millis = 0;
    try {
      for (int at = 0; at < typed.length(); ) {
        int unit = endOfRun(typed, at, false);
        int end = endOfRun(typed, unit, true);
        double amount = Double.parseDouble(typed.substring(at, unit));
        millis += amount * millisIn(typed.substring(unit, end));
        at = end;
      }
      long whole = Math.round(millis);
      if (whole >= 1 && whole <= Duration.ofDays(365).toMillis() && !typed.contains("-")) {
        return Duration.ofMillis(whole);
      }
    } catch (NumberFormatException malformed) {
      // Gets the same advice as a duration out of range.
    }
    throw new IllegalArgumentException("use a duration with its unit, such as 500ms, 10s or 2m.");
  }

  /** Expands {@code %p} and a leading {@code ~}, which no shell does inside an option. */
  static Path path(String text) {
    if (text.isBlank() || ON.contains(lowerCase(text))) {
      throw new IllegalArgumentException("give a path, or off.");
    }
    String name =
        text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
    try {
      return Path.of(
          name.contains("%p")
              ? name.replace("%p", Long.toString(ProcessHandle.current().pid()))
              : name);
    } catch (InvalidPathException invalid) {
      throw new IllegalArgumentException(
          invalid.getReason().contains("unmappable")
              ? "the JVM's locale lacks one of its letters. Start it with LC_ALL=C.UTF-8."
              : "not a path: " + invalid.getReason() + ".",
          invalid);
    }
  }

  static Path reportPath(String text) {
    for (String extension : List.of(".html", ".json", ".txt")) {
      if (lowerCase(text).endsWith(extension)) {
        return path(text);
      }
    }
    throw new IllegalArgumentException("end the name in .html, .json or .txt.");
  }

  private static int endOfRun(String text, int start, boolean ofLetters) {
    int end = start;
    while (end < text.length() && Character.isLetter(text.charAt(end)) == ofLetters) {
      end++;
    }
    return end;
  }

  private static int millisIn(String unit) {
    return switch (unit) {
      case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1_000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      default -> throw new NumberFormatException(unit);
    };
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
