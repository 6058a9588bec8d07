package jompt.ompt.findings;

/**
 * Marks the parts of a sentence that can come from the application's users: a thread's own name, an
 * exception's message, a remote address. A marked sentence is built like any other string, and is
 * then either {@linkplain #shown shown} whole or with those parts {@linkplain #hidden hidden}.
 */
public final class ApplicationData {
  // Unicode reserves these noncharacters for a program's own use.
  private static final char OPEN = '\ufdd0';
  private static final char STAND_IN = '\ufdd1';
  private static final char CLOSE = '\ufdd2';

  private ApplicationData() {}

  /** Marks data that reads {@code [hidden]} when it is left out. */
  public static String mark(String data) {
    return mark(data, "[hidden]");
  }

  /** Marks data that reads {@code standIn}, such as "a thread", when it is left out. */
  public static String mark(String data, String standIn) {
    String plain =
        data.replace(OPEN, '\ufffd').replace(STAND_IN, '\ufffd').replace(CLOSE, '\ufffd');
    return OPEN + plain + STAND_IN + standIn + CLOSE;
  }

  /** Returns the whole sentence, without its marks. */
  public static String shown(String marked) {
    return without(marked, STAND_IN, CLOSE);
  }

  /** Returns the sentence with a stand-in for each marked part, even one that was cut short. */
  public static String hidden(String marked) {
    return without(marked, OPEN, STAND_IN);
  }

  private static String without(String marked, char from, char to) {
    if (marked.indexOf(OPEN) < 0) {
      return marked;
    }
    StringBuilder kept = new StringBuilder();
    boolean skips = false;
    for (int i = 0; i < marked.length(); i++) {
      char next = marked.charAt(i);
      if (next == from || next == to) {
        skips = next == from;
      } else if (!skips && (next < OPEN || next > CLOSE)) {
        kept.append(next);
      }
    }
    return kept.toString();
  }
}
