package jompt.internal.tools.text;

/** Escapes or shortens the application's text. */
public final class Printable {
  /** How much of a thread's name is kept. */
  public static final int LONGEST_NAME = 200;

  private Printable() {}

  /** Shows the characters that could steer a terminal or forge a line as Java's escapes. */
  public static String of(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int codePoint = text.codePointAt(at);
      if (isHidden(codePoint)) {
        String digits = Integer.toHexString(codePoint);
        shown.append("\\u").append("0".repeat(Math.max(0, 4 - digits.length()))).append(digits);
      } else {
        shown.appendCodePoint(codePoint);
      }
    }
    return shown.toString();
  }

  /** Returns at most {@code longest} characters, of which the last three are dots if it was cut. */
  public static String cut(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    int end = Math.max(1, longest - 3);
    return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end)
        .concat("...");
  }

  private static boolean isHidden(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
