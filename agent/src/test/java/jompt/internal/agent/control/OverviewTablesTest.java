package jompt.internal.agent.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import jompt.internal.agent.control.Overview.Row;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;
import org.junit.jupiter.api.Test;

class OverviewTablesTest {
  private static final long SECOND = 1_000_000_000;
  private static final Identity MAIL = new Identity("Shop.java:7", "mail", null);

  @Test
  void whatIsNotKnownIsNeverZero() {
    Statistics now = reading(SECOND, 0, "first");
    assertThat(rows(now, now, true))
        .contains("mail|Shop.java:7|0|0|2|80|?|2|-|2 monitor", "plain||0|1|0|?|?|?|?|");
    assertThat(rows(reading(0, 0, "first"), now, false))
        .contains("mail|Shop.java:7|0|0|2|?|?|2|?|2 monitor");
  }

  @Test
  void ratesAndBlameAreThoseOfTheLastInterval() {
    assertThat(rows(reading(SECOND, 0, "first"), reading(3 * SECOND, 10, "second"), true))
        .contains(
            "mail|Shop.java:7|0|0|2|80|5|2|-|2 monitor",
            "mail|Shop.java:7|monitor|2|?|~0 s|second",
            "mail|Shop.java:7|semaphore|?|4|1|0|0 s|second");
  }

  private static Statistics reading(long uptime, long finished, String latestHolder) {
    List<SiteShare> holders =
        new ArrayList<>(List.of(new SiteShare(List.of(Site.ofClass("first")), 9 * SECOND)));
    if (!latestHolder.equals("first")) {
      holders.add(new SiteShare(List.of(Site.ofClass(latestHolder)), SECOND));
    }
    OptionalLong none = OptionalLong.empty();
    return new Statistics(
        uptime,
        List.of(
            new PoolStatistics(
                MAIL,
                true,
                Map.of(ThreadState.WAIT_CRITICAL, 2),
                Map.of(),
                2,
                80,
                0,
                0,
                OptionalLong.of(2),
                none),
            new PoolStatistics(
                Identity.named("plain"),
                false,
                Map.of(ThreadState.IDLE, 1),
                Map.of(),
                0,
                0,
                0,
                0,
                none,
                none)),
        List.of(
            new TaskStatistics(
                MAIL,
                "",
                finished,
                0,
                0,
                0,
                Histogram.EMPTY,
                Histogram.EMPTY,
                Frames.Owner.APPLICATION)),
        List.of(),
        List.of(new LockStatistics(MAIL, true, 2, Histogram.EMPTY, List.of(), holders)),
        List.of(),
        List.of(
            new ResourceStatistics(
                MAIL,
                "semaphore",
                OptionalLong.of(4),
                none,
                1,
                Histogram.EMPTY,
                List.of(),
                holders)),
        Set.of(),
        Map.of(),
        Map.of());
  }

  /** Returns them as the command line receives them. */
  private static List<String> rows(Statistics before, Statistics now, boolean countsTasks) {
    Overview sent =
        new Overview(
            "", List.of(), List.of(), new OverviewTables(before, now, countsTasks).with(List.of()));
    return Overview.from(sent.toMessage()).tables().stream()
        .flatMap(table -> table.rows().stream())
        .map(Row::cells)
        .map(cells -> String.join("|", cells))
        .toList();
  }
}
