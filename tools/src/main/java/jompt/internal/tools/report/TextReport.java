package jompt.internal.tools.report;

import static jompt.internal.tools.findings.Figures.count;
import static jompt.internal.tools.findings.Figures.duration;
import static jompt.internal.tools.findings.Figures.number;
import static jompt.internal.tools.findings.Figures.percent;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jompt.internal.tools.bottleneck.Bottleneck;
import jompt.internal.tools.bottleneck.Bottlenecks;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Culprits.Culprit;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.TaskStatistics;

/** The report for a terminal: the bottleneck and the findings, then the head of each table. */
final class TextReport {
  private static final int MAX_ROWS = 10;
  private static final int MAX_DETAILS = 3;

  private final Report report;
  private final TextOut out = new TextOut();

  private TextReport(Report report) {
    this.report = report;
  }

  static String render(Report report) {
    TextReport text = new TextReport(report);
    text.write();
    return text.out.toString();
  }

  private void write() {
    Report.Run run = report.run();
    out.line(
        "jompt report: %s, %s on Java %s with %s"
            .formatted(
                run.program().isEmpty() ? "a JVM" : run.program(),
                duration(report.statistics().uptimeNanos()),
                run.javaVersion(),
                count(run.cores(), "core")));
    out.line("From %s to %s".formatted(report.from(), report.to()));
    bottleneck();
    findings();
    ProfileSections.text(out, report.measured());
    List<PoolStatistics> used =
        report.pools().stream().filter(pool -> Report.threadNanos(pool) > 0).toList();
    table("THREADS", "time|working|waiting|idle|pool or group", used, this::pool);
    table(
        "POOLS, AT THEIR FULLEST",
        "busy|limit|queued|capacity|pool",
        used.stream()
            .filter(pool -> pool.isPool() && report.excerpt().peaksOf(pool).isPresent())
            .toList(),
        this::fullness);
    table("RESOURCES", "waited|most used|capacity|resource", report.resources(), this::resource);
    table("LOCKS", "waited|waits|lock", report.locks(), this::lock);
    table("BARRIERS", "waited|phases|barrier", report.barriers(), this::barrier);
    table("PARALLEL REGIONS", "wall|runs|site", report.regions(), this::region);
    if (!report.regions().isEmpty() && !report.timesEveryTask()) {
      out.line("  Run with mode=profile to see their work, span and expected speed-up.");
    }
    table("TASKS", "running|queued|count|failed|site", report.tasks(), this::tasks);
    methods("HOTTEST METHODS", "working", SampledTime.work(report));
    methods("WHERE THREADS WAITED", "waiting", SampledTime.waiting(report));
    gaps();
  }

  private void bottleneck() {
    out.heading("BOTTLENECK");
    Bottlenecks bottlenecks = Bottlenecks.of(report.excerpt());
    out.paragraph("  ", report.worded(bottlenecks.verdict()));
    List<Bottleneck> found = bottlenecks.significant();
    for (Bottleneck bottleneck : found.subList(0, Math.min(found.size(), MAX_DETAILS))) {
      out.line("");
      out.line("  About " + duration(bottleneck.nanos()) + " of waiting:");
      bottleneck.picture().forEach(line -> out.line("    " + report.worded(line)));
    }
  }

  private void methods(String title, String doing, SampledTime time) {
    table(
        title + " (" + count(time.samples(), "sample") + ")",
        doing + "|method",
        time.methods(),
        method -> {
          out.row(duration(method.nanos()), method.method());
          method.leaves().stream()
              .limit(MAX_DETAILS)
              .filter(leaf -> leaf.getValue() * 10 >= method.nanos())
              .forEach(
                  leaf ->
                      out.row(
                          "",
                          "%4s in %s"
                              .formatted(percent(leaf.getValue(), method.nanos()), leaf.getKey())));
        });
  }

  private void fullness(PoolStatistics pool) {
    Excerpt.PoolPeaks peaks = report.excerpt().peaksOf(pool).orElseThrow();
    out.row(
        count(peaks.busy()),
        known(peaks.maxSize()),
        count(peaks.queued()),
        known(peaks.queueCapacity()),
        Report.titleOf(pool.identity()));
  }

  private void resource(ResourceStatistics resource) {
    long waited = Report.waitedFor(resource);
    out.row(
        duration(waited),
        known(report.excerpt().peaksOf(resource).inUse()),
        known(resource.capacity()),
        Report.titleOf(resource.identity()) + " (" + resource.kind() + ")");
    if (waited > 0) {
      culprits("taken in ", resource.holders(), waited);
      culprits("waited in ", resource.waiters(), waited);
    }
  }

  private static String known(OptionalLong value) {
    return value.isPresent() ? count(value.getAsLong()) : "-";
  }

  private void findings() {
    out.heading("FINDINGS");
    if (report.findingsWithin().isEmpty()) {
      out.line("  None.");
    }
    int number = 1;
    for (Finding finding : report.findingsWithin()) {
      if (number > 1) {
        out.line("");
      }
      String proof = finding.proven() ? " (proven)" : "";
      out.line(
          "  " + number++ + ". " + finding.kind() + proof + (finding.active() ? "" : " (over)"));
      out.paragraph(finding.message());
      Instant until = finding.until();
      out.paragraph(
          "Since "
              + finding.since().truncatedTo(ChronoUnit.SECONDS)
              + (until == null ? "." : ", until " + until.truncatedTo(ChronoUnit.SECONDS) + "."));
      out.paragraph("Advice: " + finding.advice());
    }
  }

  private <T> void table(String title, String header, List<T> rows, Consumer<T> row) {
    if (rows.isEmpty()) {
      return;
    }
    out.heading(title);
    out.row(header.split("\\|", -1));
    rows.stream().limit(MAX_ROWS).forEach(row);
    if (rows.size() > MAX_ROWS) {
      out.line("  ... and " + (rows.size() - MAX_ROWS) + " more, in the JSON and HTML reports");
    }
  }

  private void pool(PoolStatistics pool) {
    out.row(
        duration(Report.threadNanos(pool)),
        share(pool, ThreadState::isWork),
        share(pool, ThreadState::isWait),
        share(pool, state -> state == ThreadState.IDLE),
        Report.titleOf(pool.identity()));
  }

  private static String share(PoolStatistics pool, Predicate<ThreadState> states) {
    return percent(StateTimes.of(pool, states), Report.threadNanos(pool));
  }

  private void lock(LockStatistics lock) {
    long waited = lock.waitTime().sumNanos();
    out.row(
        duration(waited),
        lock.isMonitor() ? "sampled" : count(lock.waitTime().count()),
        Report.titleOf(lock.identity()));
    if (matters(lock.waitTime(), report.locks().get(0).waitTime())) {
      culprits("held by ", lock.holders(), waited);
      culprits("waited in ", lock.waiters(), waited);
    }
  }

  private void culprits(String role, List<SiteShare> shares, long waited) {
    long whole = Math.max(waited, shares.stream().mapToLong(SiteShare::nanos).sum());
    for (Culprit culprit : Culprits.of(shares).stream().limit(MAX_DETAILS).toList()) {
      share(culprit.nanos(), whole, role + culprit.site());
    }
  }

  private void barrier(BarrierStatistics barrier) {
    long waited = barrier.waitTime().sumNanos();
    out.row(duration(waited), count(barrier.phases()), Report.titleOf(barrier.identity()));
    culprits("late from ", barrier.lateSites(), waited);
    report.stragglersOf(barrier).stream()
        .limit(MAX_DETAILS)
        .forEach(late -> share(late.getValue(), waited, "waiting for \"" + late.getKey() + "\""));
  }

  private void share(long nanos, long whole, String what) {
    if (nanos > 0 && nanos * 100 >= whole) {
      detail("%4s %s".formatted(percent(nanos, whole), what));
    }
  }

  private void region(RegionStatistics region) {
    out.row(
        duration(region.wallTime().sumNanos()), count(region.wallTime().count()), region.site());
    if (matters(region.wallTime(), report.regions().get(0).wallTime())) {
      report
          .profileOf(region)
          .ifPresent(
              profile ->
                  ProfileSections.lines(profile, report.run().cores()).forEach(this::detail));
    }
  }

  /** Whether a row deserves its details, beside the first of its table. */
  private static boolean matters(Histogram time, Histogram greatest) {
    return time.sumNanos() * 20 >= greatest.sumNanos();
  }

  private void detail(String text) {
    out.row("", "", "  " + text);
  }

  private void tasks(TaskStatistics tasks) {
    out.row(
        tasks.runTime().count() == 0 ? "-" : duration(tasks.runTime().sumNanos()),
        duration(tasks.queueTime().sumNanos()),
        count(Report.countOf(tasks)),
        count(tasks.failed()),
        tasks.site());
  }

  private void gaps() {
    if (report.inactiveRules().isEmpty() && report.dropped().isEmpty() && report.showsData()) {
      return;
    }
    out.heading("NOT IN THIS REPORT");
    if (!report.showsData()) {
      out.paragraph(Report.DATA_LEFT_OUT);
    }
    if (!report.inactiveRules().isEmpty()) {
      out.paragraph("Rules that are off: " + String.join(", ", report.inactiveRules()));
    }
    report
        .dropped()
        .forEach((what, times) -> out.paragraph("Dropped " + what + ": " + count(times)));
  }
}
