package jompt.internal.tools.findings;

import java.util.ArrayList;
import java.util.List;

/** Fits a finding's sentences to a terminal's width. */
public final class Paragraphs {
  private Paragraphs() {}

  /** Breaks text at spaces. The first line starts with {@code lead}, the others with its width. */
  public static List<String> wrap(String lead, String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(lead);
    for (String word : text.split(" ", -1)) {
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
