package jompt.internal.tools.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|0 s",
        "999|999 ns",
        "1250|1.25 us",
        "999600|1 ms",
        "250000000|250 ms",
        "1600000000|1.6 s",
        "86461000000000|86,461 s"
      })
  void durationsHaveThreeDigitsAndAUnit(long nanos, String expected) {
    assertThat(Figures.duration(nanos)).isEqualTo(expected);
  }
}
