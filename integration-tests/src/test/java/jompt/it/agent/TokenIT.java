package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Program;
import org.junit.jupiter.api.Test;

/** The port shows code, and the application's data only with the token. */
class TokenIT {
  private static final List<String> REPORTS =
      List.of("/", "/report.json", "/report.txt", "/page.json");

  @Test
  void onlyTheTokenOpensMessagesAndThreadNames() {
    try (Child jvm =
        Program.named("scenarios/faults/DataOnThePort")
            .on(Jdk.current())
            .quick()
            .agent("stall=1s")
            .env("JOMPT_TOKEN", "a&b c")
            .start()) {
      URI port = jvm.url("/metrics");
      String token = "?token=a%26b+c";
      assertThat(jvm.err()).contains(port.resolve("/" + token).toString());
      await()
          .atMost(Duration.ofSeconds(60))
          .untilAsserted(
              () ->
                  assertThat(Http.get(port.resolve("/report.json" + token)))
                      .contains("password hunter", "key=hunter"));
      for (String path : REPORTS) {
        assertThat(Http.get(port.resolve(path + token))).as(path).contains("hunter");
        assertThat(Http.get(port.resolve(path)))
            .as(path)
            .contains("abandoned_lock")
            .doesNotContain("hunter");
        assertThat(Http.get(port.resolve(path + "?token=wrong&from=1s")))
            .as(path)
            .doesNotContain("hunter");
      }
      assertThat(Http.get(port)).doesNotContain("hunter");
      assertThat(Http.get(port.resolve("/threads.json" + token))).contains("key=hunter");
      assertThatThrownBy(() -> Http.get(port.resolve("/threads.json"))).hasMessageContaining("401");
      assertThatThrownBy(() -> Http.get(port.resolve("/report.json?from=yesterday")))
          .hasMessageContaining("400");
    }
  }
}
