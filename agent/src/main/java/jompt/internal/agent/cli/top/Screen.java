package jompt.internal.agent.cli.top;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.INVERSE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jompt.internal.agent.control.Overview;
import jompt.internal.agent.control.Overview.Row;
import jompt.internal.agent.control.Overview.Section;
import jompt.internal.tools.diagnosis.DoctorText;
import jompt.internal.tools.findings.Paragraphs;
import jompt.internal.tools.text.Printable;
import jompt.ompt.findings.Finding;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** Draws the pages of {@code top} as lines. */
final class Screen {
  /** The height that stands for a frame which is printed, and may be as long as it likes. */
  static final int PRINTED = 0;

  private static final int PRINTED_ROWS = 20;
  private static final AttributedStyle HEADING = BOLD.foreground(AttributedStyle.CYAN);
  private static final AttributedStyle PROVEN = BOLD.foreground(AttributedStyle.RED);
  private static final AttributedStyle SUSPECTED = DEFAULT.foreground(AttributedStyle.YELLOW);

  private final Overview now;
  private final int width;
  private final int height;
  private final List<AttributedString> lines = new ArrayList<>();
  private int scrolledBy;

  Screen(long pid, Overview now, int width, int height) {
    this.now = now;
    this.width = width;
    this.height = height;
    add("jompt  JVM " + pid + "  " + now.title(), BOLD);
  }

  List<AttributedString> overview(Sort sort, long selectedThread) {
    List<Section> tables =
        now.tables().stream()
            .filter(table -> !table.rows().isEmpty() && !table.equals(now.threads()))
            .toList();
    addBottleneck();
    addFindings(Math.max(1, height / 8));
    for (int i = 0; i < tables.size(); i++) {
      // Each table that is left, the threads' too, gets an equal part of the lines that are left.
      int rows =
          height == PRINTED
              ? PRINTED_ROWS
              : Math.max(1, (height - 1 - lines.size()) / (tables.size() - i + 1) - 2);
      List<Row> sorted = sort.rowsOf(tables.get(i));
      addTable(tables.get(i), sorted.subList(0, Math.min(rows, sorted.size())));
    }
    addThreads(sort.rowsOf(now.threads()), selectedThread);
    return withKeys(
        "s sort: %s   up/down select   enter stack   f findings   q quit".formatted(sort.label()));
  }

  /** On a terminal, the picture is left to the page of findings. */
  private void addBottleneck() {
    List<String> sentence = bottleneckSentence();
    sentence.stream()
        .limit(height == PRINTED ? sentence.size() : Math.max(1, height / 8))
        .forEach(line -> add(line, DEFAULT));
    if (height == PRINTED) {
      addPicture();
    }
  }

  private List<String> bottleneckSentence() {
    return Paragraphs.wrap("", Printable.of(now.bottleneck().get(0)), width);
  }

  private void addPicture() {
    now.bottleneck().stream().skip(1).forEach(line -> add(line, DEFAULT));
  }

  private void addFindings(int rows) {
    if (height == PRINTED) {
      now.findings().forEach(this::addInFull);
      return;
    }
    for (Finding finding : now.findings().stream().limit(rows).toList()) {
      add(
          finding.kind() + (finding.proven() ? " (proven): " : ": ") + finding.message(),
          styleOf(finding));
    }
    if (now.findings().size() > rows) {
      add("and " + (now.findings().size() - rows) + " more findings", SUSPECTED);
    }
  }

  private void addThreads(List<Row> threads, long selectedThread) {
    int room = height == PRINTED ? PRINTED_ROWS : Math.max(1, height - lines.size() - 3);
    int selected = threads.stream().map(Row::threadId).toList().indexOf(selectedThread);
    int from = Math.max(0, selected - room + 1);
    int firstLine = lines.size() + 2;
    addTable(now.threads(), threads.subList(from, Math.min(threads.size(), from + room)));
    if (selected >= 0) {
      int line = firstLine + selected - from;
      lines.set(line, new AttributedString(padded(lines.get(line).toString()), INVERSE));
    }
  }

  List<AttributedString> stack(long threadId, List<String> frames, int scroll) {
    add("", DEFAULT);
    List<String> cells =
        now.threads().rows().stream()
            .filter(row -> row.threadId() == threadId)
            .map(Row::cells)
            .findAny()
            .orElse(List.of("#" + threadId, "ended", "", ""));
    String awaited = cells.get(3).isEmpty() ? "" : ", waits for " + cells.get(3);
    add("Logical stack of \"%s\": %s%s".formatted(cells.get(0), cells.get(1), awaited), HEADING);
    frames.forEach(frame -> add("  at " + frame, DEFAULT));
    if (frames.isEmpty()) {
      add("  It runs none of the application's code now.", DEFAULT);
    }
    return scrolled(scroll);
  }

  List<AttributedString> findings(int scroll) {
    bottleneckSentence().forEach(line -> add(line, DEFAULT));
    addPicture();
    now.findings().forEach(this::addInFull);
    if (now.findings().isEmpty()) {
      add("", DEFAULT);
      add("No findings.", DEFAULT);
    }
    return scrolled(scroll);
  }

  /** Returns how far the page that was drawn has scrolled, which is never past its end. */
  int scrolledBy() {
    return scrolledBy;
  }

  private List<AttributedString> scrolled(int scroll) {
    scrolledBy = Math.max(0, Math.min(scroll, lines.size() - height + 1));
    lines.subList(1, 1 + Math.min(scrolledBy, lines.size() - 1)).clear();
    return withKeys("up/down scroll   enter back   q quit");
  }

  private void addInFull(Finding finding) {
    add("", DEFAULT);
    List<String> text = DoctorText.linesOf(finding, width);
    add(text.get(0), styleOf(finding));
    text.subList(1, text.size()).forEach(line -> add(line, DEFAULT));
  }

  private void addTable(Section table, List<Row> shown) {
    if (shown.isEmpty()) {
      return;
    }
    List<String> heading = new ArrayList<>(table.heading());
    if (shown.size() < table.rows().size()) {
      heading.set(0, "%s (%s of %s)".formatted(heading.get(0), shown.size(), table.rows().size()));
    }
    List<List<String>> cells =
        Stream.concat(Stream.of(heading), shown.stream().map(Row::cells)).toList();
    List<String> text = Columns.layOut(cells, height == PRINTED ? Integer.MAX_VALUE : width);
    add("", DEFAULT);
    add(text.get(0), HEADING);
    text.subList(1, text.size()).forEach(line -> add(line, DEFAULT));
  }

  private List<AttributedString> withKeys(String keys) {
    if (height != PRINTED) {
      while (lines.size() < height - 1) {
        add("", DEFAULT);
      }
      lines.subList(height - 1, lines.size()).clear();
      add(padded(keys), INVERSE);
    }
    return lines;
  }

  private void add(String text, AttributedStyle style) {
    AttributedString line = new AttributedString(Printable.of(text), style);
    lines.add(
        height == PRINTED || line.columnLength() <= width
            ? line
            : line.columnSubSequence(0, width));
  }

  private String padded(String text) {
    return text + " ".repeat(Math.max(0, width - new AttributedString(text).columnLength()));
  }

  private static AttributedStyle styleOf(Finding finding) {
    return finding.proven() ? PROVEN : SUSPECTED;
  }
}
