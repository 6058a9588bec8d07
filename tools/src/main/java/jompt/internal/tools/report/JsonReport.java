package jompt.internal.tools.report;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jompt.internal.tools.findings.Culprits;
import jompt.internal.tools.findings.Culprits.Culprit;
import jompt.internal.tools.profile.sampling.Monitors;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.internal.tools.profile.workspan.TaskSizes;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.TaskStatistics;

/** The report for programs to read. The page is drawn from the same fields. */
final class JsonReport {
  private static final int SCHEMA = 1;

  private final Report report;
  private final JsonOut out;
  private final int maxDetails;

  /** Creates a writer that lists at most {@code maxDetails} sites or threads under each entry. */
  JsonReport(Report report, JsonOut out, int maxDetails) {
    this.report = report;
    this.out = out;
    this.maxDetails = maxDetails;
  }

  static String render(Report report) {
    return JsonOut.document(out -> new JsonReport(report, out, Integer.MAX_VALUE).write()) + "\n";
  }

  void write() throws IOException {
    out.count("schema", SCHEMA);
    out.string("program", report.run().program());
    out.string("java_version", report.run().javaVersion());
    out.count("cores", report.run().cores());
    out.string("time", report.run().time().toString());
    out.bool("every_task_timed", report.profile().timesEveryTask());
    out.seconds("wall_seconds", report.statistics().uptimeNanos());
    states(report.stateNanos());
    out.objects("findings", report.findings(), this::finding);
    out.objects("pools", report.pools(), this::pool);
    out.objects("regions", report.regions(), this::region);
    out.objects("tasks", report.tasks(), this::tasks);
    out.objects("locks", report.locks(), this::lock);
    out.objects("barriers", report.barriers(), this::barrier);
    out.strings("inactive_rules", report.inactiveRules());
    out.object(
        "dropped",
        () -> {
          for (Map.Entry<String, Long> dropped : report.dropped().entrySet()) {
            out.count(dropped.getKey(), dropped.getValue());
          }
        });
  }

  private void states(Map<ThreadState, Long> stateNanos) throws IOException {
    out.object(
        "states",
        () -> {
          for (ThreadState state : ThreadState.values()) {
            if (state != ThreadState.UNDEFINED) {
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
  }

  private void pool(PoolStatistics pool) throws IOException {
    out.string("name", pool.name());
    out.bool("is_pool", pool.isPool());
    out.count("submitted", pool.submitted());
    out.count("steals", pool.steals());
    states(pool.stateNanos());
  }

  private void region(RegionStatistics region) throws IOException {
    out.string("site", region.site());
    out.count("count", region.wallTime().count());
    out.seconds("wall_seconds", region.wallTime().sumNanos());
    Optional<RegionProfile> profile = report.profileOf(region);
    if (profile.isPresent()) {
      regionProfile(profile.get());
    } else {
      out.unknown("work_seconds");
      out.unknown("span_seconds");
    }
  }

  private void regionProfile(RegionProfile region) throws IOException {
    out.seconds("work_seconds", region.workNanos());
    out.seconds("span_seconds", region.spanNanos());
    out.seconds("blocked_seconds", region.blockedNanos());
    out.seconds("idle_seconds", region.idleNanos());
    out.bool("is_stream", region.isStream());
    out.count("threads", region.threads());
    out.ratio("parallelism", region.parallelism());
    out.ratio("efficiency", region.efficiency());
    out.objects(
        "speed_up",
        RegionProfile.CORES,
        cores -> {
          out.count("cores", cores);
          out.ratio("expected", region.speedUpOn(cores));
        });
    out.objects("task_sites", details(region.taskSites()), tasks -> taskSite(region, tasks));
  }

  private void taskSite(RegionProfile region, TaskSiteProfile tasks) throws IOException {
    out.string("site", tasks.site());
    out.string("function", tasks.function());
    out.string("label", tasks.label());
    out.count("count", tasks.tasks());
    out.seconds("work_seconds", tasks.workNanos());
    out.count("critical_count", tasks.criticalTasks());
    out.seconds("critical_seconds", tasks.criticalNanos());
    out.seconds("idle_blame_seconds", tasks.idleNanos());
    out.ratio("gain_if_twice_as_fast", region.gainIfTwiceAsFast(tasks, report.coresOf(region)));
    out.object("sizes", () -> sizes(tasks.sizes()));
  }

  private void sizes(TaskSizes sizes) throws IOException {
    out.seconds("min_seconds", sizes.shortest());
    out.seconds("median_seconds", sizes.quantile(0.5));
    out.seconds("p90_seconds", sizes.quantile(0.9));
    out.seconds("max_seconds", sizes.longest());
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
  }

  private void lock(LockStatistics lock) throws IOException {
    out.string("name", lock.name());
    out.bool("sampled", Monitors.isSampled(lock));
    out.count("contended", lock.waitTime().count());
    out.seconds("wait_seconds", lock.waitTime().sumNanos());
    out.objects("waiters", details(Culprits.of(lock.waiters())), this::culprit);
    out.objects("holders", details(Culprits.of(lock.holders())), this::culprit);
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
        details(Report.stragglersOf(barrier)),
        straggler -> {
          out.string("thread", straggler.getKey());
          out.seconds("seconds", straggler.getValue());
        });
  }

  private <T> List<T> details(List<T> all) {
    return all.subList(0, Math.min(all.size(), maxDetails));
  }
}
