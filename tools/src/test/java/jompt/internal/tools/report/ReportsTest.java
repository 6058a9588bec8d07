package jompt.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jompt.internal.tools.simulation.Simulation.site;
import static jompt.internal.tools.simulation.StatisticsBuilder.after;
import static jompt.internal.tools.simulation.StatisticsBuilder.share;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.history.Range;
import jompt.internal.tools.history.Row;
import jompt.internal.tools.profile.Profiler;
import jompt.internal.tools.simulation.Simulation;
import jompt.internal.tools.simulation.StatisticsBuilder;
import jompt.ompt.Ompt;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.waits.WaitInspector;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static final String ODD_NAME = "</script><!--\"\\\n\u001b[2J\ud800/*STYLE*/";

  private final StatisticsBuilder run = runOf(2_500);

  @Test
  void jsonHasEveryFieldOfItsSchema() {
    assertThat(render(ReportFormat.JSON, run, finding("hot_lock", false, true)).replace('"', '\''))
        .startsWith("{'schema':1,")
        .contains(
            "'wall_seconds':2.5,'states':{'work_serial':0.0,'work_parallel':1.0,",
            "{'site':'app.Sort','count':3,'wall_seconds':0.9,'work_seconds':null,'span_seconds':null}",
            "{'site':'app.Task','pool':'workers','count':10,'failed':0,",
            "'run_seconds':0.25,'queue_seconds':0.007,",
            "{'name':'index','sampled':false,'contended':40,'wait_seconds':4.0,'waiters':[{'site':'app.App.lookup(",
            "'holders':[{'site':'app.App.reindex(App.java:1)','seconds':3.9,",
            "{'name':'step','kind':'cyclic_barrier','phases':20,'wait_seconds':1.6,",
            "'stragglers':[{'thread':'tile-2','seconds':1.5},{'thread':'tile-0','seconds':0.1}]",
            "{'kind':'hot_lock','proven':false,'active':true,'message':'Message.',",
            "'advice':'Advice.','threads':['thread'],'sites':['site'],'since':'2");
  }

  @Test
  void textGivesTheBlameUnderEachWait() {
    assertThat(render(ReportFormat.TEXT, runOf(250_000)))
        .contains(
            "FINDINGS\n  None.",
            "       4 s        40  index",
            "98% held by app.App.reindex(App.java:1)",
            "94% waiting for \"tile-2\"",
            "Run with mode=profile");
  }

  @Test
  void activeFindingsComeFirstAndProvenOnesFirstAmongThose() {
    String text =
        render(
            ReportFormat.TEXT,
            after(1),
            finding("past", true, false),
            finding("likely", false, true),
            finding("certain", true, true));

    assertThat(text).contains("1. certain (proven)", "2. likely\n", "3. past (proven) (over)");
  }

  @Test
  void withoutTheTokenNoFormNamesAThread() {
    for (ReportFormat format : ReportFormat.values()) {
      assertThat(render(format, run, profiler(), true)).contains("tile-2");
      assertThat(render(format, run, profiler(), false))
          .contains("are left out")
          .doesNotContain("tile-2");
    }
  }

  @Test
  void samplesOnlyDivideTheCountedTimeAndWhatNoneMetIsShown() {
    Profiler profiler = profiler();
    Site random = new Site("java.util.Random", "next", null, -1);
    profiler
        .history()
        .add(
            new Row.Sampled(
                Identity.named("workers"),
                ThreadState.WORK_PARALLEL,
                List.of(random),
                List.of(site("roll"))),
            30,
            3);
    profiler
        .history()
        .add(
            new Row.Sampled(
                Identity.named("workers"),
                ThreadState.WORK_PARALLEL,
                List.of(),
                List.of(site("add"))),
            10,
            1);
    StatisticsBuilder twoPools =
        after(9_000).work(1_000).pool("unmet", Map.of(ThreadState.WORK_SERIAL, 4_000L));

    assertThat(render(ReportFormat.PAGE_DATA, twoPools, profiler, true).replace('"', '\''))
        .contains(
            "{'method':'app.App.roll','seconds':0.75,'leaves':[{'method':'java.util.Random.next','seconds':0.75}]}",
            "'work':{'name':'all','seconds':5.0,",
            "{'name':'(not sampled)','seconds':4.0,");
  }

  @Test
  void aFullTreeCutsNewPathsShortAndKeepsTheirTime() {
    CallTree tree = new CallTree();
    for (int i = 0; i < CallTree.MAX_NODES + 9; i++) {
      tree.add("pool", List.of(site("method" + i)), 1);
    }

    CallTree.Node pool = tree.root.children.values().iterator().next();
    assertThat(pool.children).hasSize(CallTree.MAX_NODES - 1);
    assertThat(pool.nanos).isEqualTo(CallTree.MAX_NODES + 9);
  }

  @Test
  void namesStayText() {
    StatisticsBuilder odd = after(1_000).barrier("step", 1, 1, Map.of(ODD_NAME, 5L));

    assertThat(render(ReportFormat.TEXT, odd)).contains("\\u000a\\u001b[2J\\ud800");
    assertThat(render(ReportFormat.JSON, odd)).contains("<!--\\\"\\\\\\n\\u001B[2J\\uD800");
    assertThat(render(ReportFormat.HTML, odd))
        .contains("\\u003c/script>\\u003c!--", "\\uD800/*STYLE*/")
        .doesNotContain("</script><!--");
  }

  @Test
  void aPageOfVeryManySitesStaysUnderFiveMegabytes() {
    StatisticsBuilder huge = after(1_000);
    for (int lock = 0; lock < 256; lock++) {
      String type = "com.example.some.deeply.nested.packages.AbstractServiceFactory" + lock;
      Site[] frames =
          IntStream.range(0, 5)
              .mapToObj(i -> new Site(type, "call" + i, "A.java", i))
              .toArray(Site[]::new);
      SiteShare[] holders = new SiteShare[100];
      for (int i = 0; i < holders.length; i++) {
        frames[0] = new Site(type, "hold", "A.java", i);
        holders[i] = share(10, frames);
      }
      huge.lock(type, 100, 1_000, holders);
    }

    assertThat(render(ReportFormat.JSON, huge).length()).isGreaterThan(5_000_000);
    assertThat(render(ReportFormat.HTML, huge).length()).isLessThan(5_000_000);
  }

  @Test
  void thePageSaysWhenATableLacksRows() {
    StatisticsBuilder many = after(1_000);
    IntStream.range(0, 1_100).forEach(i -> many.region("app.Sort" + i, 1, 1));

    assertThat(render(ReportFormat.PAGE_DATA, run)).contains("\"rows_cut\":false");
    assertThat(render(ReportFormat.PAGE_DATA, many).contains("\"rows_cut\":true")).isTrue();
  }

  @Test
  void thePageHasATitleForEveryKindOfFinding() {
    String page = render(ReportFormat.HTML, after(1));

    assertThat(Stream.concat(Profiler.KINDS.stream(), Stream.of(Kind.values()).map(Kind::label)))
        .filteredOn(kind -> !page.contains("  " + kind + ": '"))
        .isEmpty();
  }

  @Test
  void theProgramsArgumentsStayOut() {
    assertThat(Report.Run.programOf("/srv/app.jar --password=secret", "/srv/app.jar"))
        .isEqualTo("app.jar");
    assertThat(Report.Run.programOf("com.acme.Main secret", "lib")).isEqualTo("com.acme.Main");
    assertThat(
            Report.Run.programOf(
                "jdk.compiler/com.sun.tools.javac.launcher.Main x/A.java secret", ""))
        .isEqualTo("A.java");
  }

  @Test
  void aJarsPathMayHaveSpaces() {
    String jar = "C:\\Program Files\\Acme\\app.jar";
    assertThat(Report.Run.programOf(jar + " secret", jar)).isEqualTo("app.jar");
  }

  private static Finding finding(String kind, boolean proven, boolean active) {
    return new Finding(
        kind, proven, active, "Message.", "Advice.", List.of("thread"), List.of("site"));
  }

  private static String render(ReportFormat format, StatisticsBuilder run, Finding... findings) {
    FindingEngine engine = new FindingEngine(line -> {});
    for (Finding finding : findings) {
      engine.update(finding.kind(), Map.of("key", finding));
      if (!finding.active()) {
        engine.update(finding.kind(), Map.of());
      }
    }
    return render(format, run, new Profiler(false, Duration.ofHours(1), engine), true);
  }

  private static String render(
      ReportFormat format, StatisticsBuilder run, Profiler profiler, boolean showsData) {
    WaitInspector waits =
        Simulation.stub(
            WaitInspector.class,
            Map.of(
                "survey",
                given -> {
                  throw new IllegalStateException("no JVM to look at");
                }));
    Ompt ompt =
        Simulation.stub(
            Ompt.class, Map.of("statistics", given -> run.build(), "waits", given -> waits));
    return new String(
        new Reports(ompt, profiler, Map::of).render(format, Range.WHOLE, showsData), UTF_8);
  }

  private static Profiler profiler() {
    return new Profiler(false, Duration.ofHours(1), new FindingEngine(line -> {}));
  }

  private static StatisticsBuilder runOf(long millis) {
    return after(millis)
        .work(1_000)
        .region("app.Sort", 3, 900)
        .tasks("app.Task", 10, 250)
        .lock("index", 40, 4_000, share(3_900, site("reindex"), site("main")))
        .barrier("step", 20, 60, Map.of("tile-2", 1_500L, "tile-0", 100L));
  }
}
