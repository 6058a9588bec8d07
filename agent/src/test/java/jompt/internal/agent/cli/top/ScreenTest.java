package jompt.internal.agent.cli.top;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import jompt.internal.agent.control.Overview;
import jompt.internal.agent.control.Overview.Row;
import jompt.internal.agent.control.Overview.Section;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class ScreenTest {
  private static final List<String> STACK = List.of("a", "b", "c", "d", "e");
  private static final Section THREADS =
      new Section(
          List.of("THREAD", "STATE", "FOR", "WAITS FOR"),
          List.of(new Row(1, 0, 0, 0, List.of("main\u001b[2J", "working", "0 s", ""))));

  @Test
  void oneStepBackMovesAPageThatWasScrolledPastItsEnd() {
    Screen atTheEnd = screen(80, 5, THREADS);
    assertThat(bodyOf(atTheEnd.stack(1, STACK, 50))).containsExactly("at c", "at d", "at e");
    assertThat(bodyOf(screen(80, 5, THREADS).stack(1, STACK, atTheEnd.scrolledBy() - 1)))
        .containsExactly("at b", "at c", "at d");
  }

  @Test
  void theBottleneckLeadsAndANarrowScreenKeepsNamesAndFigures() {
    List<Row> pools =
        IntStream.range(0, 9)
            .mapToObj(
                i ->
                    new Row(
                        0,
                        i,
                        0,
                        0,
                        List.of("mail-" + i, "com.acme.Mail.start(Mail.java:7)", "123456", "")))
            .toList();
    Screen screen =
        screen(
            48, 12, new Section(List.of("POOL", "SITE", "QUEUED", "WAITING IN"), pools), THREADS);
    assertThat(bodyOf(screen.overview(Sort.WAITING, -1)))
        .map(line -> line.replaceAll(" +", " "))
        .startsWith(
            "All wait for the mail.",
            "",
            "POOL (2 of 9) SITE QUEUED WAITING IN",
            "mail-8 ..ail.java:7) 123456")
        .contains("main\\u001b[2J working 0 s");
  }

  private static Screen screen(int width, int height, Section... tables) {
    return new Screen(
        1,
        new Overview("", List.of("All wait for the mail."), List.of(), List.of(tables)),
        width,
        height);
  }

  /** Returns the lines between the title and the keys. */
  private static List<String> bodyOf(List<AttributedString> page) {
    return page.subList(1, page.size() - 1).stream().map(line -> line.toString().strip()).toList();
  }
}
