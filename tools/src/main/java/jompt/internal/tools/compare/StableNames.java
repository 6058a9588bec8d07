package jompt.internal.tools.compare;

import java.util.regex.Pattern;

/** Takes out of a name what changes when code only moves. */
final class StableNames {
  /** A file and line, a hidden class's address, or the number of a lambda or anonymous class. */
  private static final Pattern UNSTABLE =
      Pattern.compile(
          "\\([^()]*\\.\\w+(:\\d+)?\\)|\\(Unknown Source(:\\d+)?\\)|/0x\\p{XDigit}+|(?<=\\$)\\d+");

  private StableNames() {}

  static String of(String name) {
    return UNSTABLE.matcher(name).replaceAll("");
  }
}
