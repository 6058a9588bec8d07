package jompt.internal.tools.report;

import jompt.internal.tools.findings.Paragraphs;
import jompt.internal.tools.text.Printable;

/** Lays out plain text. Characters that would steer a terminal are shown as escapes. */
final class TextOut {
  private static final int WIDTH = 100;
  private static final int COLUMN = 10;
  private static final String PARAGRAPH_INDENT = "     ";

  private final StringBuilder text = new StringBuilder();

  void line(String line) {
    text.append(Printable.of(line)).append('\n');
  }

  void heading(String title) {
    line("");
    line(title);
  }

  /** Writes figures aligned to the right, then the last cell as it is. */
  void row(String... cells) {
    StringBuilder row = new StringBuilder();
    for (int i = 0; i < cells.length - 1; i++) {
      row.append(" ".repeat(Math.max(1, COLUMN - cells[i].length()))).append(cells[i]);
    }
    line(row + "  " + cells[cells.length - 1]);
  }

  /** Writes indented text, wrapped between words. */
  void paragraph(String words) {
    paragraph(PARAGRAPH_INDENT, words);
  }

  void paragraph(String indent, String words) {
    Paragraphs.wrap(indent, words, WIDTH).forEach(this::line);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
