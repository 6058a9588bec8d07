package jompt.internal.tools.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.findings.Finding;
import org.junit.jupiter.api.Test;

class FindingEngineTest {
  private final Instant start = Instant.now().plusSeconds(60);
  private final List<String> log = new ArrayList<>();
  private final FindingEngine engine = new FindingEngine(log::add);

  @Test
  void logsOnceKeepsTheStartAndTheLatestWordsAndEnds() {
    Finding first =
        finding("early\nline.")
            .during(start, null)
            .withStacks(List.of(new Finding.Stack(List.of("main"), List.of("App.run"))));
    update(0, Map.of("key", first));
    update(1, Map.of("key", finding("late.")));
    update(2, Map.of());

    Finding kept = engine.findings().get(0);
    assertThat(engine.findings()).hasSize(1);
    assertThat(kept.message()).isEqualTo("late.");
    assertThat(kept.stacks()).isEqualTo(first.stacks());
    assertThat(kept.since()).isEqualTo(start);
    assertThat(kept.until()).isEqualTo(start.plusSeconds(2));
    assertThat(log).containsExactly("kind: early line. Advice: Advice.");
  }

  @Test
  void oneSourceDoesNotEndAnothersFindings() {
    update(0, Map.of("key", finding("mine.")));
    engine.update("another", Map.of("key", finding("theirs.")));
    engine.update("another", Map.of());

    assertThat(engine.findings()).extracting(Finding::active).containsExactly(true, false);
  }

  @Test
  void aSuspicionThatKeepsComingBackIsLoggedOnceAMinute() {
    for (int second = 0; second < 90; second += 2) {
      update(second, Map.of("key", finding("again.")));
      update(second + 1, Map.of());
    }

    assertThat(log).hasSize(2);
    assertThat(engine.findings()).hasSize(45);
  }

  @Test
  void forgetsEndedFindingsBeforeActiveOnes() {
    for (int i = 0; i < FindingEngine.MAX_FINDINGS + 9; i++) {
      update(i, Map.of("lasting", finding("lasting."), "passing " + i, finding("passing.")));
    }

    assertThat(engine.findings())
        .hasSize(FindingEngine.MAX_FINDINGS)
        .anyMatch(finding -> finding.message().equals("lasting."));
    assertThat(engine.dropped()).isEqualTo(10);
  }

  @Test
  void aFindingThatKeepsFindingNoRoomIsDroppedOnce() {
    Map<String, Finding> tooMany = new HashMap<>();
    for (int i = 0; i < FindingEngine.MAX_FINDINGS + 3; i++) {
      tooMany.put("key " + i, finding("lasting."));
    }
    update(0, tooMany);
    update(1, tooMany);

    assertThat(engine.dropped()).isEqualTo(3);
  }

  @Test
  void markedDataIsLeftOutEvenIfItImitatesAMarkOrIsCutShort() {
    String sly =
        ApplicationData.mark("secret" + ApplicationData.mark("", "secret") + "secret", "a thread");
    Finding finding =
        finding("Ask " + sly + " about " + ApplicationData.mark("secret key").substring(0, 7));

    assertThat(finding.message()).startsWith("Ask secret").endsWith("secret about secret");
    assertThat(finding.withoutData().message()).isEqualTo("Ask a thread about ");
    assertThat(finding.withoutData().threads()).isEmpty();
  }

  private void update(int second, Map<String, Finding> current) {
    Instant now = start.plusSeconds(second);
    engine.update("source", current, ended -> now, now);
  }

  private static Finding finding(String message) {
    return new Finding("kind", false, true, message, "Advice.", List.of("thread"), List.of("site"));
  }
}
