package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Http;
import jompt.it.harness.Jdk;
import jompt.it.harness.Jvm;
import jompt.it.harness.Program;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page in a real browser. */
@Isolated("a busy machine leaves the charts few samples")
class ReportPageIT {
  private static final String PAGE = "report=report.html";
  private static final long MAX_BYTES = 5_000_000;

  private static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void leaveThePage() {
    browser.leave();
  }

  @Test
  void anEmptyRunSaysSo() {
    show(program("lifecycle/Hello").agent(PAGE), "empty");

    assertThat(browser.text("h1")).isEqualTo("No problems found");
    assertThat(browser.text("#bottleneck")).startsWith("No bottleneck");
    assertThat(browser.all("#locks table, #tasks table, #pools table")).isEmpty();
  }

  @Test
  void thePageOpensWithTheFindingAndItsBlame() {
    show(program("scenarios/measured/SlowHolder").agent(PAGE), "slow-holder");

    assertThat(browser.text("h1")).isEqualTo("1 problem needs a look");
    assertThat(browser.text(".finding")).contains("one lock", "SlowHolder.reindex:", "less time");
    assertThat(browser.all("#timeline path[fill='var(--LOCK)']")).isNotEmpty();
    assertThat(browser.texts(".frame")).contains("SlowHolder.reindex");
    assertThat(browser.text("#locks .detail"))
        .contains("SlowHolder.reindex:", "SlowHolder.lookup:");

    browser.click(".tabs button", "Waiting");
    assertThat(browser.texts(".frame")).contains("waiting for a lock", "sleeping or in I/O");
    browser.click(".frame", "SlowHolder.lookup");
    assertThat(browser.texts(".frame")).doesNotContain("sleeping or in I/O");
    browser.click("#reset-zoom", "Reset");
    browser.type("#flame input", "lookup");
    assertThat(browser.texts(".frame")).contains("sleeping or in I/O");
    assertThat(browser.text("#found")).containsPattern("[1-9] match");
  }

  @Test
  void tablesSortAndRowsOpen() {
    show(program("profile/KnownShapes").agent(PAGE, "mode=profile"), "regions");
    String sites = "#regions tr.opens > td:first-child";
    assertThat(browser.text("#regions .detail")).contains("critical path", "cores");

    browser.click("#regions th button", "Started at");
    List<String> ascending = browser.texts(sites);
    browser.click("#regions th button", "Started at");

    assertThat(ascending).hasSize(7).isSorted();
    assertThat(browser.texts(sites).get(0)).isEqualTo(ascending.get(6));
    browser.click(sites, "KnownShapes.outer");
    assertThat(browser.text("#regions")).contains("a nested region at KnownShapes.inner");
  }

  @Test
  void theLivePageShowsAnyNameAsText() {
    String name = "</script><img src=x onerror=\"window.ran=1\"><!-- &amp; '\\";
    try (Child child = program("profile/ComesLate").env("LATE", name).agent().start()) {
      browser.open(child.awaitOut("ready").url("/"), "tiny");
      browser.click(".tabs button", "Blame");

      assertThat(browser.texts("#barriers .share code")).contains(name);
      assertThat(browser.texts(".frame")).contains(name);
      assertThat(browser.all("img")).isEmpty();
      assertThat(browser.script("window.ran")).isNull();
    }
  }

  @Test
  void anOpenPageFollowsARangeAHangAndTheEndOfTheJvm() throws IOException {
    Path saved;
    try (Child child = program("history/Shifts").quick().agent("stall=1s").start()) {
      browser.open(child.awaitOut("ready").url("/"), "shifts");
      saved = Files.writeString(child.file("saved.html"), Http.get(child.url("/")));
      assertThat(browser.texts(".lane code")).contains("org.acme.Reader");
      assertThat(browser.text("#locks .detail")).contains("dayShift", "nightShift");

      Instant change = Instant.ofEpochMilli(Long.parseLong(child.printed("change")));
      browser.open(child.url("/?to=" + change.minusMillis(500)), "shifts-range");
      assertThat(browser.text("#locks .detail")).contains("dayShift").doesNotContain("nightShift");
      browser.click("#ranges button", "Everything");
      awaitPage(() -> assertThat(browser.text("#locks .detail")).contains("nightShift"));

      browser.type("#threads input", "shifts.ask");
      child.pressEnter();
      awaitPage(() -> assertThat(browser.text("#findings")).contains("abandoned_lock", "since "));
      awaitPage(
          () -> assertThat(browser.text("#threads .body")).contains("org.acme.Reader", "careless"));
      assertThat(browser.script("document.activeElement.value")).isEqualTo("shifts.ask");
      assertThat(browser.all("#timeline .mark")).isNotEmpty();

      child.terminate();
      awaitPage(() -> assertThat(browser.text("#problem")).contains("stopped answering"));
      browser.leave();

      browser.open(saved.toUri(), "shifts-saved");
      double changeAt =
          ((Number)
                  browser.script(
                      "("
                          + change.toEpochMilli()
                          + " - keptPeriod()[0]) / (keptPeriod()[1] - keptPeriod()[0])"))
              .doubleValue();
      browser.drag(".selectable", changeAt + 0.08, 0.99);
      awaitPage(
          () ->
              assertThat(browser.text("#locks .detail"))
                  .contains("nightShift")
                  .doesNotContain("dayShift"));
      assertThat((String) browser.script("location.search")).contains("from=", "to=");
      browser.assertNoErrors();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "JettyLoad, 500, profile, qtp, QueuedThreadPool$Runner.run",
    "WebGraphBfs, 40, metrics, Thread, IterationThread.run"
  })
  void aRealApplicationFillsTheCharts(
      String workload, int size, String mode, String threads, String method) {
    // On JDK 17 a stack pauses every thread, and a short run on busy cores can afford hardly any.
    Jdk jdk = mode.equals("profile") ? Jdk.current() : Jdk.of(21);
    show(
        Program.named("workloads/" + workload).on(jdk).agent(PAGE, "mode=" + mode).args(size),
        workload);

    assertThat(browser.texts(".lane code")).anyMatch(lane -> lane.contains(threads));
    browser.click(".tabs button", "Work");
    assertThat(browser.texts(".frame")).anyMatch(frame -> frame.endsWith(method));
  }

  @Test
  @Tag("long")
  void tenMillionTasksMakeASmallPage() {
    Jvm jvm = program("profile/Wasteful").flags("-Xmx64m").agent(PAGE, "mode=profile");
    show(jvm.args(10_000_000), "ten-million-tasks");

    assertThat(browser.text("#tasks")).containsPattern("10,000,00[01]");
  }

  @Test
  @Tag("long")
  void aHundredThousandVirtualThreadsMakeASmallPage() {
    Jvm jvm = Program.named("profile/VirtualCrowd").on(Jdk.of(21)).agent(PAGE, "mode=profile");
    show(jvm.args(100_000), "virtual-threads");

    assertThat(browser.text("#tasks")).contains("100,000");
  }

  private static Jvm program(String name) {
    return Program.named(name).on(Jdk.current());
  }

  private static void show(Jvm jvm, String pictureName) {
    Child child = jvm.run().succeeded();
    assertThat(child.file("report.html").toFile().length()).isLessThan(MAX_BYTES);
    browser.open(child.file("report.html").toUri(), pictureName);
  }

  private static void awaitPage(ThrowingRunnable assertion) {
    Awaitility.await().atMost(Duration.ofMinutes(1)).untilAsserted(assertion);
  }
}
