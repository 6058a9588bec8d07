package jompt.internal.agent.cli.top;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.agent.cli.jvm.Connection;
import jompt.internal.agent.control.Message.Command;
import jompt.internal.agent.control.Message.Tag;
import jompt.internal.agent.control.Overview;
import jompt.internal.agent.control.Overview.Row;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;

/** Polls the agent, reads keys and keeps the screen up to date. */
public final class Top {
  private static final int PRINTED_WIDTH = 140;
  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final long MILLIS_BETWEEN_DRAWS = 250;

  private final Connection jvm;
  private Overview now;
  private Page page = Page.OVERVIEW;
  private Sort sort = Sort.WAITING;
  private long selectedThread = -1;
  private List<String> stack = List.of();
  private int scroll;
  private volatile boolean hasQuit;

  private enum Page {
    OVERVIEW,
    STACK,
    FINDINGS
  }

  /** Takes the first reading. */
  public Top(Connection jvm) {
    this.jvm = jvm;
    this.now = Overview.from(jvm.ask(Command.TOP, ""));
  }

  /** Runs until the user quits. Without a terminal, or if asked to, it prints a single frame. */
  @SuppressWarnings("SystemConsoleNull") // Where it is never null, JLine has the last word.
  public void run(boolean once) throws IOException {
    if (!once && System.console() != null) {
      try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
        if (terminal.getStringCapability(Capability.cursor_address) != null) {
          takeOver(terminal);
          return;
        }
      }
    }
    LockSupport.parkNanos(PERIOD.toNanos());
    poll();
    new Screen(jvm.pid(), now, PRINTED_WIDTH, Screen.PRINTED)
        .overview(sort, -1)
        .forEach(System.out::println);
  }

  private void takeOver(Terminal terminal) throws IOException {
    Attributes cooked = terminal.enterRawMode();
    terminal.handle(Terminal.Signal.INT, signal -> hasQuit = true);
    terminal.puts(Capability.enter_ca_mode);
    terminal.puts(Capability.cursor_invisible);
    try {
      interact(terminal);
    } finally {
      terminal.puts(Capability.cursor_normal);
      terminal.puts(Capability.exit_ca_mode);
      terminal.setAttributes(cooked);
      terminal.flush();
    }
  }

  private void interact(Terminal terminal) throws IOException {
    Display display = new Display(terminal, true);
    Size drawn = null;
    long polledAt = System.nanoTime();
    while (!hasQuit) {
      Size size = terminal.getSize();
      if (!size.equals(drawn)) {
        drawn = size;
        display.resize(size);
        display.clear();
      }
      // The last column stays empty: some terminals scroll when it is written.
      display.update(draw(Math.max(20, size.getColumns() - 1), Math.max(3, size.getRows())), 0);
      press(Key.read(terminal.reader(), MILLIS_BETWEEN_DRAWS));
      if (System.nanoTime() - polledAt >= PERIOD.toNanos()) {
        poll();
        polledAt = System.nanoTime();
      }
    }
  }

  private void poll() {
    now = Overview.from(jvm.ask(Command.TOP, ""));
    pollStack();
  }

  private void pollStack() {
    if (page == Page.STACK) {
      stack = jvm.ask(Command.STACK, Long.toString(selectedThread)).texts(Tag.TEXT);
    }
  }

  private List<AttributedString> draw(int width, int height) {
    Screen screen = new Screen(jvm.pid(), now, width, height);

    List<AttributedString> lines =
        switch (page) {
          case OVERVIEW -> screen.overview(sort, selectedThread);
          case STACK -> screen.stack(selectedThread, stack, scroll);
          case FINDINGS -> screen.findings(scroll);
        };
    scroll = screen.scrolledBy();
    return lines;
  }

  private void press(Key key) {
    switch (key) {
      case UP -> move(-1);
      case DOWN -> move(1);
      case OPEN -> show(page == Page.OVERVIEW && select(0) ? Page.STACK : Page.OVERVIEW);
      case BACK -> show(Page.OVERVIEW);
      case FINDINGS -> show(page == Page.FINDINGS ? Page.OVERVIEW : Page.FINDINGS);
      case SORT -> sort = sort.next();
      case QUIT -> hasQuit = true;
      case NONE -> {}
    }
  }

  private void show(Page next) {
    page = next;
    scroll = 0;
    pollStack();
  }

  private void move(int step) {
    if (page == Page.OVERVIEW) {
      select(step);
    } else {
      scroll = Math.max(0, scroll + step);
    }
  }

  /** Moves the selection, which follows its thread when the rows change places. */
  private boolean select(int step) {
    List<Long> ids = sort.rowsOf(now.threads()).stream().map(Row::threadId).toList();
    int index = ids.indexOf(selectedThread);
    if (!ids.isEmpty()) {
      selectedThread = ids.get(index < 0 ? 0 : Math.max(0, Math.min(ids.size() - 1, index + step)));
    }
    return !ids.isEmpty();
  }
}
