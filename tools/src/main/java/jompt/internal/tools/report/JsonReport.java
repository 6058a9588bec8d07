package jompt.internal.tools.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import jompt.internal.tools.bottleneck.Bottleneck;
import jompt.internal.tools.bottleneck.Bottlenecks;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Culprits.Culprit;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.TaskStatistics;

/** The report for programs to read. The page is drawn from the same fields. */
final class JsonReport {
  private static final int SCHEMA = 1;

  private final Report report;
  private final JsonOut out;
  private final int maxDetails;
  private final int maxRows;

  /**
   * Creates a writer that lists at most {@code maxDetails} sites or threads under each entry, and
   * {@code maxRows} entries in a table.
   */
  JsonReport(Report report, JsonOut out, int maxDetails, int maxRows) {
    this.report = report;
    this.out = out;
    this.maxDetails = maxDetails;
    this.maxRows = maxRows;
  }

  static byte[] render(Report report) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    JsonOut.write(
        bytes,
        out ->
            new JsonReport(report, out, Integer.MAX_VALUE, Integer.MAX_VALUE)
                .write(report.findingsWithin()));
    bytes.write('\n');
    return bytes.toByteArray();
  }

  void write(List<Finding> findings) throws IOException {
    out.count("schema", SCHEMA);
    out.string("program", report.run().program());
    out.string("java_version", report.run().javaVersion());
    out.count("cores", report.run().cores());
    out.string("time", report.run().time().toString());
    out.bool("every_task_timed", report.timesEveryTask());
    out.bool("is_whole_run", report.isWhole());
    out.bool("shows_data", report.showsData());
    if (!report.showsData()) {
      out.string("left_out", Report.DATA_LEFT_OUT);
    }
    out.objects("findings", rows(findings), this::finding);
    Bottlenecks bottlenecks = Bottlenecks.of(report.excerpt());
    out.string("bottleneck", report.worded(bottlenecks.verdict()));
    figures(bottlenecks, bottlenecks.significant(), true);
    ProfileSections.json(out, report.measured());
    out.strings("inactive_rules", report.inactiveRules());
    out.object(
        "dropped",
        () -> {
          for (Map.Entry<String, Long> dropped : report.dropped().entrySet()) {
            out.count(dropped.getKey(), dropped.getValue());
          }
        });
  }

  /** Writes only what adds up with the same from other steps, as a saved page does for a range. */
  void writeStep() throws IOException {
    Bottlenecks bottlenecks = Bottlenecks.of(report.excerpt());
    figures(bottlenecks, details(bottlenecks.all()), false);
  }

  private void figures(Bottlenecks bottlenecks, List<Bottleneck> listed, boolean withShares)
      throws IOException {
    out.instant("from", report.from());
    out.instant("to", report.to());
    out.seconds("wall_seconds", report.excerpt().nanos());
    states(report.stateNanos());
    out.objects("bottlenecks", listed, bottleneck -> bottleneck(bottleneck, withShares));
    out.seconds("untraced_seconds", bottlenecks.untracedNanos());
    out.objects("pools", rows(report.pools()), this::pool);
    out.objects("resources", rows(report.resources()), this::resource);
    out.objects("regions", rows(report.regions()), this::region);
    out.objects("tasks", rows(report.tasks()), this::tasks);
    out.objects("locks", rows(report.locks()), this::lock);
    out.objects("barriers", rows(report.barriers()), this::barrier);
    out.objects("hottest_methods", details(SampledTime.work(report).methods()), this::method);
    out.objects("waiting_methods", details(SampledTime.waiting(report).methods()), this::method);
  }

  private void bottleneck(Bottleneck bottleneck, boolean withShares) throws IOException {
    out.string("site", bottleneck.site().toString());
    out.seconds("seconds", bottleneck.nanos());
    out.string("message", report.worded(bottleneck.sentence(withShares)));
    out.objects(
        "chain",
        bottleneck.chain(),
        link -> {
          out.string("who", link.who());
          out.string("waits_for", link.what());
          out.string("site", link.site().map(Site::toString).orElse(""));
          if (withShares) {
            out.ratio("share", link.share());
          }
        });
    out.string("who", bottleneck.who().name());
    out.string("doing", report.worded(bottleneck.doing()));
    out.strings("frames", details(bottleneck.frames()));
  }

  private void method(SampledTime.MethodTime method) throws IOException {
    out.string("method", method.method());
    out.seconds("seconds", method.nanos());
    out.objects(
        "leaves",
        method.leaves(),
        leaf -> {
          out.string("method", leaf.getKey());
          out.seconds("seconds", leaf.getValue());
        });
  }

  private void resource(ResourceStatistics resource) throws IOException {
    Excerpt.ResourcePeaks peaks = report.excerpt().peaksOf(resource);
    out.string("name", resource.identity().name());
    out.string("label", resource.identity().label());
    out.string("kind", resource.kind());
    out.count("capacity", resource.capacity());
    out.count("in_use", resource.inUse());
    gauge("waiting", resource.waiting());
    out.count("most_in_use", peaks.inUse());
    out.count("most_waiting", peaks.waiting());
    out.count("contended", resource.waitTime().count());
    out.seconds("wait_seconds", Report.waitedFor(resource));
    out.objects("waiters", details(Culprits.of(resource.waiters())), this::culprit);
    out.objects("holders", details(Culprits.of(resource.holders())), this::culprit);
  }

  private void gauge(String name, long now) throws IOException {
    out.count(name, report.excerpt().endsNow() ? OptionalLong.of(now) : OptionalLong.empty());
  }

  private <T> List<T> rows(List<T> all) {
    return all.subList(0, Math.min(all.size(), maxRows));
  }

  private void states(Map<ThreadState, Long> stateNanos) throws IOException {
    out.object(
        "states",
        () -> {
          for (ThreadState state : ThreadState.values()) {
            // The page needs no zeros.
            if (state != ThreadState.UNDEFINED
                && (maxRows == Integer.MAX_VALUE || stateNanos.containsKey(state))) {
              out.seconds(state.omptName(), stateNanos.getOrDefault(state, 0L));
            }
          }
        });
  }

  private void finding(Finding finding) throws IOException {
    out.string("kind", finding.kind());
    out.bool("proven", finding.proven());
    out.bool("active", finding.active());
    out.string("message", finding.message());
    out.string("advice", finding.advice());
    out.strings("threads", details(finding.threads()));
    out.strings("sites", details(finding.sites()));
    out.instant("since", finding.since());
    out.instant("until", finding.until());
    out.objects(
        "stacks",
        details(finding.stacks()),
        stack -> {
          out.strings("threads", details(stack.threads()));
          out.strings("stack", stack.frames());
        });
  }

  private void pool(PoolStatistics pool) throws IOException {
    out.string("name", pool.name());
    out.bool("is_pool", pool.isPool());
    out.count("submitted", pool.submitted());
    out.count("steals", pool.steals());
    out.string("short_name", pool.identity().name());
    int threads = pool.threads().values().stream().mapToInt(Integer::intValue).sum();
    gauge("threads", threads);
    gauge("busy", threads - pool.threads().getOrDefault(ThreadState.IDLE, 0));
    gauge("queued", pool.queued());
    Optional<Excerpt.PoolPeaks> peaks = report.excerpt().peaksOf(pool);
    // A pool that has ended has no limits any more, but had.
    out.count(
        "max_size",
        pool.maxSize().isPresent()
            ? pool.maxSize()
            : peaks.map(Excerpt.PoolPeaks::maxSize).orElse(OptionalLong.empty()));
    out.count(
        "queue_capacity",
        pool.queueCapacity().isPresent()
            ? pool.queueCapacity()
            : peaks.map(Excerpt.PoolPeaks::queueCapacity).orElse(OptionalLong.empty()));
    out.count("most_threads", peaks.stream().mapToLong(Excerpt.PoolPeaks::threads).findAny());
    out.count("most_busy", peaks.stream().mapToLong(Excerpt.PoolPeaks::busy).findAny());
    out.count("most_queued", peaks.stream().mapToLong(Excerpt.PoolPeaks::queued).findAny());
    states(pool.stateNanos());
  }

  private void region(RegionStatistics region) throws IOException {
    out.string("site", region.site());
    out.count("count", region.wallTime().count());
    out.seconds("wall_seconds", region.wallTime().sumNanos());
    Optional<RegionProfile> profile = report.profileOf(region);
    if (profile.isPresent()) {
      ProfileSections.json(out, profile.get(), report.run().cores(), maxDetails);
    } else {
      out.unknown("work_seconds");
      out.unknown("span_seconds");
    }
  }

  private void tasks(TaskStatistics tasks) throws IOException {
    out.string("site", tasks.site());
    out.string("pool", tasks.pool());
    out.count("count", Report.countOf(tasks));
    out.count("failed", tasks.failed());
    out.count("cancelled", tasks.cancelled());
    out.count("rejected", tasks.rejected());
    out.seconds("run_seconds", tasks.runTime().sumNanos());
    out.seconds("queue_seconds", tasks.queueTime().sumNanos());
    out.string("pool_name", tasks.poolIdentity().name());
    out.count("started", tasks.queueTime().count());
    out.count("runs", tasks.runTime().count());
  }

  private void lock(LockStatistics lock) throws IOException {
    out.string("name", lock.name());
    out.bool("sampled", lock.isMonitor());
    out.count("contended", lock.waitTime().count());
    out.seconds("wait_seconds", lock.waitTime().sumNanos());
    out.objects("waiters", details(Culprits.of(lock.waiters())), this::culprit);
    out.objects("holders", details(Culprits.of(lock.holders())), this::culprit);
    out.string("short_name", lock.identity().name());
    gauge("waiting", lock.waiting());
  }

  private void culprit(Culprit culprit) throws IOException {
    out.string("site", culprit.site().toString());
    out.seconds("seconds", culprit.nanos());
    out.strings("frames", culprit.frames());
  }

  private void barrier(BarrierStatistics barrier) throws IOException {
    out.string("name", barrier.name());
    out.string("kind", barrier.kind());
    out.count("phases", barrier.phases());
    out.seconds("wait_seconds", barrier.waitTime().sumNanos());
    out.objects(
        "stragglers",
        details(report.stragglersOf(barrier)),
        straggler -> {
          out.string("thread", straggler.getKey());
          out.seconds("seconds", straggler.getValue());
        });
    out.objects("late_sites", details(Culprits.of(barrier.lateSites())), this::culprit);
    out.string("short_name", barrier.identity().name());
  }

  private <T> List<T> details(List<T> all) {
    return all.subList(0, Math.min(all.size(), maxDetails));
  }
}
