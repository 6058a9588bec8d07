package jompt.internal.agent.cli.top;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.internal.agent.control.Overview;
import jompt.internal.agent.control.Overview.ThreadRow;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class FrameTest {
  private static final ThreadRow MAIN = new ThreadRow(1, "main", "working", 0, "");
  private static final List<String> STACK = List.of("a", "b", "c", "d", "e");

  @Test
  void oneStepBackMovesAPageThatWasScrolledPastItsEnd() {
    Frame atTheEnd = fiveRows();

    assertThat(bodyOf(atTheEnd.stack(MAIN, STACK, 50))).containsExactly("at c", "at d", "at e");
    assertThat(bodyOf(fiveRows().stack(MAIN, STACK, atTheEnd.scrolledBy() - 1)))
        .containsExactly("at b", "at c", "at d");
  }

  private static Frame fiveRows() {
    Overview now =
        new Overview("", 0, 1, List.of(), List.of(), List.of(), List.of(MAIN), List.of());
    return new Frame(1, new Rates(now, now), 80, 5);
  }

  /** Returns the lines between the title and the keys. */
  private static List<String> bodyOf(List<AttributedString> page) {
    return page.subList(1, page.size() - 1).stream().map(line -> line.toString().strip()).toList();
  }
}
