package jompt.internal.tools.report;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import jompt.internal.tools.profile.sampling.Activity;
import jompt.internal.tools.profile.sampling.CallTree;
import jompt.internal.tools.profile.sampling.Monitors;
import jompt.internal.tools.profile.sampling.Timeline.Reading;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;

/** The fields that only the page needs: its timeline and its flame graphs. */
@SuppressWarnings("EnumOrdinal") // Readings hold an array by activity.
final class ChartData {
  private final Report report;
  private final JsonOut out;
  private final List<Reading> readings;
  private final int resolution;

  /** Creates a writer that leaves out frames narrower than one part in {@code resolution}. */
  ChartData(Report report, JsonOut out, int resolution) {
    this.report = report;
    this.out = out;
    this.readings = report.profile().timeline();
    this.resolution = resolution;
  }

  void write() throws IOException {
    out.objects(
        "activities",
        List.of(Activity.values()),
        activity -> {
          out.string("id", activity.name());
          out.string("label", activity.label());
        });
    out.object("timeline", this::timeline);
    out.count("stack_samples", report.profile().stackSamples());
    out.object(
        "flames",
        () -> {
          flame("work", report.profile().work());
          flame("waiting", report.profile().waiting());
          flame("blame", blame());
        });
  }

  private void timeline() throws IOException {
    out.numbers("times", readings.stream().mapToDouble(each -> each.uptimeNanos() / 1e9).toArray());
    Reading last = readings.get(readings.size() - 1);
    out.objects(
        "pools",
        last.nanosByPool().keySet().stream().sorted().toList(),
        pool -> {
          out.string("name", pool);
          out.count("most_threads", mostThreads(pool));
          out.object(
              "seconds",
              () -> {
                for (Activity activity : Activity.values()) {
                  out.seconds(activity.name(), nanos(last, pool, activity));
                }
              });
          out.object("threads", () -> meanThreads(pool));
        });
  }

  private int mostThreads(String pool) {
    return readings.stream()
        .mapToInt(each -> each.threadsByPool().getOrDefault(pool, 0))
        .max()
        .orElse(0);
  }

  /** Writes how many threads did each thing, on average, between one reading and the next. */
  private void meanThreads(String pool) throws IOException {
    for (Activity activity : Activity.values()) {
      double[] threads = new double[readings.size() - 1];
      for (int i = 0; i < threads.length; i++) {
        Reading from = readings.get(i);
        Reading to = readings.get(i + 1);
        long spent = Math.max(0, nanos(to, pool, activity) - nanos(from, pool, activity));
        threads[i] = (double) spent / Math.max(1, to.uptimeNanos() - from.uptimeNanos());
      }
      if (Arrays.stream(threads).anyMatch(mean -> mean > 0)) {
        out.numbers(activity.name(), threads);
      }
    }
  }

  private static long nanos(Reading reading, String pool, Activity activity) {
    long[] nanos = reading.nanosByPool().get(pool);
    return nanos == null ? 0 : nanos[activity.ordinal()];
  }

  /** Returns all waiting that has a known cause, under the code or thread that caused it. */
  private CallTree blame() {
    CallTree blame = new CallTree();
    for (LockStatistics lock : report.locks()) {
      for (SiteShare holder : lock.holders()) {
        blame.add(
            "held " + (Monitors.isSampled(lock) ? "" : "the lock from ") + lock.name(),
            holder.frames(),
            holder.nanos());
      }
    }
    for (BarrierStatistics barrier : report.barriers()) {
      barrier
          .stragglerNanos()
          .forEach(
              (thread, nanos) ->
                  blame.add(List.of("came late to the barrier " + barrier.name(), thread), nanos));
    }
    for (RegionProfile region : report.profile().regions()) {
      for (TaskSiteProfile tasks : region.taskSites()) {
        blame.add(
            List.of("left threads idle in " + region.site(), tasks.label()), tasks.idleNanos());
      }
    }
    return blame;
  }

  private void flame(String name, CallTree tree) throws IOException {
    long narrowest = Math.max(1, tree.root().nanos() / resolution);
    out.object(name, () -> node(tree.root(), narrowest));
  }

  private void node(CallTree.Node node, long narrowest) throws IOException {
    out.string("name", node.name());
    out.seconds("seconds", node.nanos());
    out.objects(
        "children",
        node.children().stream()
            .filter(child -> child.nanos() >= narrowest)
            .sorted(Comparator.comparingLong(CallTree.Node::nanos).reversed())
            .toList(),
        child -> node(child, narrowest));
  }
}
