package jompt.internal.agent.cli.top;

import java.util.ArrayList;
import java.util.List;
import jompt.internal.tools.text.Printable;
import org.jline.utils.AttributedString;

/**
 * Lays rows out in columns. Text gives way if the terminal is narrow, the site first, and figures
 * never do. picocli's table can neither align figures to the right nor cut text at its start.
 */
final class Columns {
  private static final String GAP = "  ";
  private static final int NARROWEST_TEXT = 8;

  private Columns() {}

  /** Returns one line for each row. The first row is the heading. */
  static List<String> layOut(List<List<String>> rows, int width) {
    int last = rows.get(0).size() - 1;
    int site = rows.get(0).indexOf("SITE");
    int[] widths = new int[last + 1];
    int total = GAP.length() * last;
    for (int column = 0; column <= last; column++) {
      for (List<String> row : rows) {
        widths[column] = Math.max(widths[column], cell(row.get(column)).columnLength());
      }
      total += widths[column];
    }
    for (; total > width && site >= 0 && widths[site] > NARROWEST_TEXT; total--) {
      widths[site]--;
    }
    for (; total > width && Math.max(widths[0], widths[last]) > NARROWEST_TEXT; total--) {
      widths[widths[0] > widths[last] ? 0 : last]--;
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column <= last; column++) {
        cells.add(
            fit(
                cell(row.get(column)),
                widths[column],
                column == 0 || column == site || column == last));
      }
      lines.add(String.join(GAP, cells).stripTrailing());
    }
    return lines;
  }

  private static AttributedString cell(String text) {
    return new AttributedString(Printable.of(text));
  }

  /** Text loses its start, because a site ends in its file and line. */
  private static String fit(AttributedString text, int width, boolean isText) {
    int length = text.columnLength();
    if (length > width) {
      return ".." + text.columnSubSequence(length - width + 2, length);
    }
    String padding = " ".repeat(width - length);
    return isText ? text + padding : padding + text;
  }
}
