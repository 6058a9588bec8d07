package jompt.internal.tools.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ParagraphsTest {
  @Test
  void fillsLinesToTheWidthAndNeverBreaksAWord() {
    assertThat(Paragraphs.wrap("- ", "one two six a.very.long.Site end", 9))
        .containsExactly("- one two", "  six", "  a.very.long.Site", "  end");
  }
}
