package jompt.internal.agent.cli.top;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.INVERSE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import jompt.internal.agent.cli.DoctorReply;
import jompt.internal.agent.control.Overview;
import jompt.internal.agent.control.Overview.ThreadRow;
import jompt.internal.tools.text.Printable;
import jompt.ompt.findings.Finding;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** Draws the pages of {@code top} as lines. */
final class Frame {
  /** The height that stands for a frame which is printed, and may be as long as it likes. */
  static final int PRINTED = 0;

  private static final int PRINTED_ROWS = 20;
  private static final AttributedStyle HEADING = BOLD.foreground(AttributedStyle.CYAN);
  private static final AttributedStyle PROVEN = BOLD.foreground(AttributedStyle.RED);
  private static final AttributedStyle SUSPECTED = DEFAULT.foreground(AttributedStyle.YELLOW);

  private final Rates rates;
  private final Overview now;
  private final int width;
  private final int height;
  private final List<AttributedString> lines = new ArrayList<>();
  private int scrolledBy;

  Frame(long pid, Rates rates, int width, int height) {
    this.rates = rates;
    this.now = rates.now();
    this.width = width;
    this.height = height;
    add(
        "jompt  JVM %s  %s threads  for %s  %s"
            .formatted(pid, now.threadCount(), duration(now.uptimeNanos()), now.description()),
        BOLD);
  }

  List<AttributedString> overview(Sort sort, long selectedThread) {
    int rows = height == PRINTED ? PRINTED_ROWS : Math.max(1, (height - 12) / 5);
    addFindings(rows);
    addPools(sort, 2 * rows);
    addLocks(sort, rows);
    addBarriers(sort, rows);
    addThreads(now.threads().stream().sorted(sort.threads()).toList(), selectedThread);
    return withKeys(
        "s sort: %s   up/down select   enter stack   f findings   q quit".formatted(sort.label()));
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

  private void addPools(Sort sort, int rows) {
    addTable(
        List.of("POOL", "WORKING", "IDLE", "WAITING", "QUEUED", "TASKS/S", "WAITING IN"),
        first(now.pools(), sort.pools(rates), rows),
        row ->
            List.of(
                row.name(),
                row.working(),
                row.idle(),
                row.waiting(),
                row.queued(),
                rate(rates.tasks(row)),
                row.waits()));
  }

  private void addLocks(Sort sort, int rows) {
    addTable(
        List.of("LOCK", "WAITING", "WAITS/S", "WAITED", "HOLDER MOST TO BLAME"),
        first(now.locks(), sort.locks(rates), rows),
        row ->
            List.of(
                row.name(),
                row.waiting(),
                rate(rates.contentions(row)),
                duration(row.waitNanos()),
                row.holder()));
  }

  private void addBarriers(Sort sort, int rows) {
    addTable(
        List.of("BARRIER", "PHASES", "PHASES/S", "WAITED", "STRAGGLER"),
        first(now.barriers(), sort.barriers(rates), rows),
        row ->
            List.of(
                row.name(),
                row.phases(),
                rate(rates.phases(row)),
                duration(row.waitNanos()),
                row.straggler()));
  }

  private void addThreads(List<ThreadRow> threads, long selectedThread) {
    int room = height == PRINTED ? PRINTED_ROWS : Math.max(1, height - lines.size() - 3);
    int selected = threads.stream().map(ThreadRow::id).toList().indexOf(selectedThread);
    int from = Math.max(0, selected - room + 1);
    int firstLine = lines.size() + 2;
    addTable(
        List.of("THREAD", "STATE", "FOR", "WAITS FOR"),
        threads.subList(from, Math.min(threads.size(), from + room)),
        row -> List.of(row.name(), row.state(), duration(row.nanosInState()), row.awaited()));
    if (selected >= 0) {
      int line = firstLine + selected - from;
      lines.set(line, new AttributedString(padded(lines.get(line).toString()), INVERSE));
    }
  }

  List<AttributedString> stack(ThreadRow thread, List<String> frames, int scroll) {
    add("", DEFAULT);
    String awaited = thread.awaited().isEmpty() ? "" : ", waits for " + thread.awaited();
    add("Logical stack of \"%s\": %s%s".formatted(thread.name(), thread.state(), awaited), HEADING);
    frames.forEach(frame -> add("  at " + frame, DEFAULT));
    if (frames.isEmpty()) {
      add("  It runs none of the application's code now.", DEFAULT);
    }
    return scrolled(scroll);
  }

  List<AttributedString> findings(int scroll) {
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
    List<String> text = DoctorReply.linesOf(finding, width);
    add(text.get(0), styleOf(finding));
    text.subList(1, text.size()).forEach(line -> add(line, DEFAULT));
  }

  private <R> void addTable(List<String> heading, List<R> rows, Function<R, List<Object>> cells) {
    if (rows.isEmpty()) {
      return;
    }
    List<List<String>> table = new ArrayList<>(List.of(heading));
    rows.forEach(row -> table.add(cells.apply(row).stream().map(String::valueOf).toList()));
    List<String> text = Table.layOut(table, width);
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

  private static <R> List<R> first(List<R> rows, Comparator<R> order, int count) {
    return rows.stream().sorted(order).limit(count).toList();
  }

  private static String rate(double perSecond) {
    return Long.toString(Math.round(perSecond));
  }

  private static String duration(long nanos) {
    long seconds = nanos / 1_000_000_000;
    if (seconds >= 3_600) {
      return seconds / 3_600 + "h" + seconds / 60 % 60 + "m";
    }
    if (seconds >= 60) {
      return seconds / 60 + "m" + seconds % 60 + "s";
    }
    return seconds > 0
        ? String.format(Locale.ROOT, "%.1fs", nanos / 1e9)
        : nanos / 1_000_000 + "ms";
  }
}
