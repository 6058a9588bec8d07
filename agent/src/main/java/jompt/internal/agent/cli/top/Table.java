package jompt.internal.agent.cli.top;

import java.util.ArrayList;
import java.util.List;
import jompt.internal.tools.text.Printable;
import org.jline.utils.AttributedString;

/**
 * Lays rows out in columns. The first and last columns are names, and give way if the terminal is
 * narrow; they lose their start, because a site ends in its file and line.
 */
final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST_NAME = 8;

  private Table() {}

  /** Returns one line for each row. The first row is the heading. */
  static List<String> layOut(List<List<String>> rows, int width) {
    int last = rows.get(0).size() - 1;
    int[] widths = new int[last + 1];
    int total = GAP.length() * last;
    for (int column = 0; column <= last; column++) {
      for (List<String> row : rows) {
        widths[column] = Math.max(widths[column], cell(row.get(column)).columnLength());
      }
      total += widths[column];
    }
    for (; total > width && Math.max(widths[0], widths[last]) > NARROWEST_NAME; total--) {
      widths[widths[0] > widths[last] ? 0 : last]--;
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column <= last; column++) {
        cells.add(fit(cell(row.get(column)), widths[column], column == 0 || column == last));
      }
      lines.add(String.join(GAP, cells).stripTrailing());
    }
    return lines;
  }

  private static AttributedString cell(String text) {
    return new AttributedString(Printable.of(text));
  }

  private static String fit(AttributedString text, int width, boolean isName) {
    int length = text.columnLength();
    if (length > width) {
      return ".." + text.columnSubSequence(length - width + 2, length);
    }
    String padding = " ".repeat(width - length);
    return isName ? text + padding : padding + text;
  }
}
