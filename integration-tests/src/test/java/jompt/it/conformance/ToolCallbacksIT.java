package jompt.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jompt.it.harness.Child;
import jompt.it.harness.Jdk;
import jompt.it.harness.OnEachJdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

class ToolCallbacksIT {
  private static final Program TARGET = Program.named("conformance/ToolTarget");

  @OnEachJdk
  void severalToolsRunAtOnceAndNoneDisturbsAnother(Jdk jdk) {
    Child child =
        TARGET
            .on(jdk)
            .quick()
            .agent(
                "tool=" + jarOf("Slots", "Throwing", "Declining", "Concurrent"),
                "tool=" + jarOf("OtherSlots", "Controlled"))
            .run()
            .succeeded();

    assertThat(child.out())
        .isEqualTo(
            """
            Throwing was called
            command 2: 0
            command 1: 0
            Controlled tasks=20 answer=ALWAYS
            command 4: 0
            command 3: -1
            Slots found=44 wrong=0 open=0
            Concurrent tasks=40 own=0
            OtherSlots found=44 wrong=0 open=0
            """);
    assertThat(child.errLines())
        .allMatch(line -> line.startsWith("[jompt]"))
        .filteredOn(line -> line.contains("Throwing"))
        .singleElement()
        .asString()
        .contains("switched off", "broken on purpose");
  }

  @Test
  void setCallbackAdmitsThatItIsTooLate() {
    Child child = TARGET.on(Jdk.newest()).quick().agent("tool=" + jarOf("Late")).run().succeeded();

    assertThat(child.out()).contains("Late answer=NEVER\n", "command 4: 1\n");
  }

  private static Path jarOf(String... tools) {
    return Program.named("conformance/SeveralTools").asToolJar(tools);
  }
}
