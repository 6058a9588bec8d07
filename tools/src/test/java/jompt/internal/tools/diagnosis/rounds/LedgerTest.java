package jompt.internal.tools.diagnosis.rounds;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Kind;
import jompt.ompt.findings.Finding;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final long SECOND = 1_000_000_000L;

  private final List<String> log = new ArrayList<>();
  private final Ledger ledger = new Ledger(log::add);

  @Test
  void logsOnceKeepsTheLatestWordsAndClears() {
    ledger.update(List.of(diagnosis(1, "early\nline.")), 0);
    ledger.update(List.of(diagnosis(1, "late.")), SECOND);
    assertThat(ledger.findings()).singleElement().matches(Finding::active);

    ledger.update(List.of(), 2 * SECOND);

    assertThat(ledger.findings())
        .singleElement()
        .matches(ended -> !ended.active() && ended.message().equals("late."));
    assertThat(log).singleElement().asString().startsWith("blocked_workers: early line. Advice: ");
  }

  @Test
  void aSuspicionThatKeepsComingBackIsLoggedOnceAMinute() {
    for (int second = 0; second < 90; second += 2) {
      ledger.update(List.of(diagnosis(second, "again.")), second * SECOND);
      ledger.update(List.of(), (second + 1) * SECOND);
    }

    assertThat(log).hasSize(2);
    assertThat(ledger.findings()).hasSize(45);
  }

  @Test
  void forgetsClearedFindingsBeforeActiveOnes() {
    Diagnosis lasting = diagnosis(-1, "lasting.");
    for (int i = 0; i < Ledger.MAX_FINDINGS + 9; i++) {
      ledger.update(List.of(lasting, diagnosis(i, "passing.")), i);
    }

    assertThat(ledger.findings()).hasSize(Ledger.MAX_FINDINGS).contains(lasting.finding());
    assertThat(ledger.dropped()).isEqualTo(10);
  }

  @Test
  void aFindingThatKeepsFindingNoRoomIsDroppedOnce() {
    List<Diagnosis> tooMany =
        IntStream.range(0, Ledger.MAX_FINDINGS + 3)
            .mapToObj(i -> diagnosis(i, "lasting."))
            .toList();
    ledger.update(tooMany, 0);
    ledger.update(tooMany, 1);

    assertThat(ledger.dropped()).isEqualTo(3);
  }

  private static Diagnosis diagnosis(int subject, String message) {
    return Diagnosis.of(Kind.BLOCKED_WORKERS, subject, false, message, List.of(), List.of("site"));
  }
}
