package jompt.internal.tools.diagnosis.rounds;

import java.time.Duration;
import java.util.List;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.hangs.Hangs;
import jompt.ompt.waits.WaitInspector;
import jompt.ompt.waits.WaitSnapshot;

/**
 * A look at the JVM that someone asked for. It does not wait for {@code stall}.
 *
 * @param hangs what is wrong
 * @param waits what the application's threads wait for, wrong or not, as sentences
 * @param gaps what could not be known, as sentences
 */
public record Examination(List<Diagnosis> hangs, List<String> waits, List<String> gaps) {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** Looks twice, a second apart, and explains what has not moved. */
  public static Examination of(WaitInspector inspector) throws InterruptedException {
    WaitSnapshot before = inspector.inspect();
    Thread.sleep(BETWEEN_LOOKS.toMillis());
    WaitSnapshot now = inspector.inspect();
    return new Examination(Hangs.between(before, now), Hangs.waitsBetween(before, now), now.gaps());
  }
}
