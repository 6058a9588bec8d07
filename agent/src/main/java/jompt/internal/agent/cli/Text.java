package jompt.internal.agent.cli;

import java.util.ArrayList;
import java.util.List;

/** Prepares the application's text for a terminal. */
public final class Text {
  private Text() {}

  /** Replaces control characters, so that a thread's name cannot command the terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }

  /** Breaks text at spaces. The first line starts with {@code lead}, the others with its width. */
  public static List<String> wrap(String lead, String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(lead);
    for (String word : printable(text).split(" ", -1)) {
      if (line.length() > lead.length() && line.length() + 1 + word.length() > width) {
        lines.add(line.toString());
        line = new StringBuilder(" ".repeat(lead.length()));
      }
      line.append(line.length() > lead.length() ? " " : "").append(word);
    }
    lines.add(line.toString());
    return lines;
  }
}
