package jompt.internal.tools.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import jompt.internal.tools.metrics.Reading.Amount;
import jompt.internal.tools.metrics.Reading.SeriesKey;
import jompt.ompt.statistics.Histogram;
import org.junit.jupiter.api.Test;

class SeriesLimitTest {
  private final SeriesLimit limit = new SeriesLimit();

  @Test
  void aFloodOfEverythingStaysUnderTheLimitAndEachSubjectKeepsSomeNames() {
    Map<SeriesKey, Amount> shown = read(0, 3_000, 1, Family.values());
    assertThat(
            shown.keySet().stream()
                .mapToInt(
                    key ->
                        key.family() == Family.TASKS_FINISHED_TOTAL
                            ? 4
                            : key.family().seriesPerSubject())
                .sum())
        .isBetween(4_000, 4_700);
    for (Family family : Family.values()) {
      assertThat(shown.keySet().stream().filter(key -> key.family() == family))
          .as("%s", family)
          .hasSizeGreaterThanOrEqualTo(family.subject.guaranteed);
    }
  }

  @Test
  void noCounterFallsOrIsCountedTwiceAsNamesEndAndOthersTakeTheirRoom() {
    Map<SeriesKey, Amount> crowded = read(0, 100, 10, Family.TASKS_SUBMITTED_TOTAL);
    Map<SeriesKey, Amount> later = read(0, 100, 15, Family.TASKS_SUBMITTED_TOTAL);
    Map<SeriesKey, Amount> roomy = read(90, 100, 17, Family.TASKS_SUBMITTED_TOTAL);

    assertThat(later.keySet())
        .isEqualTo(crowded.keySet())
        .contains(submitted("0"))
        .doesNotContain(submitted("99"));
    assertThat(
            later.entrySet().stream()
                .filter(each -> each.getKey().family() == Family.TASKS_SUBMITTED_TOTAL)
                .mapToDouble(each -> each.getValue().number())
                .sum())
        .isEqualTo(100 * 15);
    assertThat(roomy.get(submitted("other"))).isEqualTo(later.get(submitted("other")));
    assertThat(roomy.get(submitted("99")).number()).isEqualTo(2);
    assertThat(roomy.get(new SeriesKey(Family.DROPPED_TOTAL, List.of("series"))).number())
        .isEqualTo(later.get(submitted("other")).number() / 15);
  }

  private static SeriesKey submitted(String name) {
    return new SeriesKey(Family.TASKS_SUBMITTED_TOTAL, List.of(name, name));
  }

  private Map<SeriesKey, Amount> read(int from, int to, double value, Family... families) {
    Reading reading = new Reading();
    for (Family family : families) {
      for (int i = from; i < to && family.subject != Subject.AGENT; i++) {
        String name = Integer.toString(i);
        List<String> labels =
            family.labels().stream()
                .map(label -> label.matches("state|kind|outcome") ? "fixed" : name)
                .toList();
        reading.put(new SeriesKey(family, labels), new Amount(value, Histogram.EMPTY));
      }
    }
    return limit.apply(reading).series();
  }
}
