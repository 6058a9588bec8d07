package jompt.internal.tools.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jompt.ompt.Site;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameTableTest {
  @ParameterizedTest
  @ValueSource(strings = {"java.lang.JomptHooks", "java.lang.JomptLibraryHooks"})
  void aHookIsNoPartOfTheApplicationsStack(String hooks) {
    FrameTable.Split split =
        new FrameTable()
            .split(
                List.of(
                    frameOf("java.lang.System"),
                    frameOf(hooks),
                    frameOf("java.util.ArrayList"),
                    frameOf("com.acme.Shop")));

    assertThat(split.leaf()).extracting(Site::className).containsExactly("java.util.ArrayList");
    assertThat(split.frames()).extracting(Site::className).containsExactly("com.acme.Shop");
  }

  private static StackTraceElement frameOf(String className) {
    return new StackTraceElement(className, "call", null, 1);
  }
}
