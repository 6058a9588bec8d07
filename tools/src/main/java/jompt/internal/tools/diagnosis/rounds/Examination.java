package jompt.internal.tools.diagnosis.rounds;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.DoctorText;
import jompt.internal.tools.diagnosis.hangs.Hangs;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.waits.Consultation;
import jompt.ompt.waits.WaitInspector;
import jompt.ompt.waits.WaitSnapshot;

/**
 * A look at the JVM that someone asked for. It does not wait for {@code stall}.
 *
 * @param hangs what is wrong
 * @param waits the lasting waits that no hang explains, as sentences
 * @param gaps what could not be known, as sentences
 */
public record Examination(List<Diagnosis> hangs, List<String> waits, List<String> gaps) {
  /** The usual time between two looks. */
  public static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** Looks twice, a second apart, and explains what has not moved. */
  public static Examination of(WaitInspector inspector) throws InterruptedException {
    return of(inspector, BETWEEN_LOOKS);
  }

  /** Looks twice, and a third time if a suspicion rests on no more than those two looks. */
  public static Examination of(WaitInspector inspector, Duration between)
      throws InterruptedException {
    WaitSnapshot before = inspector.inspect();
    Thread.sleep(between.toMillis());
    WaitSnapshot now = inspector.inspect();
    List<Diagnosis> hangs = Hangs.between(before, now);
    if (hangs.stream()
        .anyMatch(hang -> !hang.finding().proven() && hang.nanos() < 2 * between.toNanos())) {
      Thread.sleep(between.toMillis());
      now = inspector.inspect();
      hangs = Hangs.between(before, now);
    }
    return new Examination(
        hangs,
        Hangs.waitsBeside(hangs, before, now).stream().map(ApplicationData::shown).toList(),
        now.gaps());
  }

  /** Returns it as a test framework gets it. */
  public Consultation.Answer answer() {
    Set<Long> proven = new HashSet<>();
    hangs.stream()
        .filter(hang -> hang.finding().proven())
        .forEach(hang -> proven.addAll(hang.threadIds()));
    return new Consultation.Answer(
        DoctorText.of(
            "this JVM", hangs.stream().map(Diagnosis::finding).toList(), waits, List.of(), gaps),
        !hangs.isEmpty(),
        proven);
  }
}
