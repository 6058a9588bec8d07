package jompt.internal.tools.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import jompt.internal.tools.bottleneck.Bottlenecks;
import jompt.internal.tools.diagnosis.listing.ThreadListing;
import jompt.internal.tools.findings.Figures;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Row;
import jompt.internal.tools.profile.sampling.Activity;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.MemoryUse;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.Statistics;

/**
 * What the page is drawn from: the JSON report, a timeline of all that is kept, and flame graphs. A
 * saved page has no JVM to ask, so it also gets the threads, and the figures of each step, which it
 * adds up for a range. The less memory there is for output, the less detail it has.
 */
@SuppressWarnings("EnumOrdinal") // A lane holds an array by activity.
final class PageData {
  private static final int MAX_BYTES = 4_000_000;
  private static final int MAX_DETAILS = 32;
  private static final int ROWS_PER_DETAIL = 32;
  private static final int FLAME_RESOLUTION_PER_DETAIL = 60;
  private static final int TIMELINE_STEPS_PER_DETAIL = 20;
  private static final int SAVED_STEPS_PER_DETAIL = 4;

  /** About what one step of one lane takes, while it is built and as text. */
  private static final int BYTES_PER_POINT = 24;

  private final Report report;
  private final JsonOut out;
  private final int details;

  /** Stops a writer as soon as its output is too long. */
  private static final class Bounded extends ByteArrayOutputStream {
    private final long limit;
    private boolean isFull;

    Bounded(long limit) {
      this.limit = limit;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      if (size() + length > limit && !isFull) {
        isFull = true;
        throw new BufferOverflowException();
      }
      super.write(bytes, offset, isFull ? 0 : length);
    }
  }

  private PageData(Report report, JsonOut out, int details) {
    this.report = report;
    this.out = out;
    this.details = details;
  }

  static byte[] live(Report report, History history) {
    return fitted(report, page -> page.write(history));
  }

  static byte[] saved(Report report, History history, Optional<ThreadListing> threads) {
    return fitted(
        report,
        page -> {
          page.write(history);
          if (threads.isPresent()) {
            page.out.object("threads", () -> page.threads(threads.get()));
          }
          if (history.hasRanges()) {
            page.steps(history.kept());
          }
        });
  }

  private static long limit() {
    return Math.min(MAX_BYTES, MemoryUse.OUTPUT.bytes() / 3);
  }

  /** Gives up the smallest sites, frames and steps until it fits. */
  private static byte[] fitted(Report report, JsonOut.Fields<PageData> fields) {
    for (int details = MAX_DETAILS; ; details /= 2) {
      int tried = details;
      Bounded bytes = new Bounded(details == 1 ? Long.MAX_VALUE : limit());
      try {
        JsonOut.write(bytes, out -> fields.write(new PageData(report, out, tried)));
        return bytes.toByteArray();
      } catch (BufferOverflowException tooLong) {
        // The next try has half the detail.
      }
    }
  }

  private void write(History history) throws IOException {
    new JsonReport(report, out, details, details * ROWS_PER_DETAIL).write(report.findings());
    out.instant("started", report.origin());
    Statistics all = report.statistics();
    out.bool(
        "rows_cut",
        Stream.of(
                all.pools(),
                all.resources(),
                all.regions(),
                all.tasks(),
                all.locks(),
                all.barriers(),
                report.findings())
            .anyMatch(table -> table.size() > details * ROWS_PER_DETAIL));
    out.objects(
        "activities",
        List.of(Activity.values()),
        activity -> {
          out.string("id", activity.name());
          out.string("label", activity.label());
          out.strings(
              "states",
              Stream.of(ThreadState.values())
                  .filter(state -> Activity.of(state) == activity)
                  .map(ThreadState::omptName)
                  .toList());
        });
    out.ratio("min_mean_waiters", Bottlenecks.MIN_MEAN_WAITERS);
    out.ratio("min_wait_per_work", Bottlenecks.MIN_WAIT_PER_WORK);
    flames();
    if (history.hasRanges()) {
      out.object("timeline", () -> timeline(history.kept()));
    }
  }

  /** Writes how many threads of each pool did each thing, on average, in each step. */
  private void timeline(Excerpt kept) throws IOException {
    int most =
        (int)
            Math.max(
                20,
                Math.min(
                    (long) details * TIMELINE_STEPS_PER_DETAIL,
                    limit() / BYTES_PER_POINT / Math.max(1, kept.stateNanos().size())));
    List<Excerpt> steps = kept.steps(most).toList();
    Map<Row.PoolTime, float[][]> lanes = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      int index = i;
      Excerpt step = steps.get(i);
      step.stateNanos()
          .forEach(
              (pool, states) ->
                  states.forEach(
                      (state, nanos) -> {
                        float[][] lane =
                            lanes.computeIfAbsent(
                                pool, unused -> new float[Activity.values().length][]);
                        int activity = Activity.of(state).ordinal();
                        if (lane[activity] == null) {
                          lane[activity] = new float[steps.size()];
                        }
                        lane[activity][index] += (float) nanos / Math.max(1, step.nanos());
                      }));
    }
    out.numbers(
        "times",
        LongStream.concat(LongStream.of(kept.from()), steps.stream().mapToLong(Excerpt::to))
            .mapToDouble(nanos -> nanos / 1e9)
            .toArray());
    out.objects(
        "pools",
        lanes.entrySet(),
        lane -> {
          out.string("name", lane.getKey().pool().label());
          out.string("short_name", lane.getKey().pool().name());
          out.object(
              "threads",
              () -> {
                for (Activity activity : Activity.values()) {
                  float[] means = lane.getValue()[activity.ordinal()];
                  if (means != null) {
                    out.numbers(
                        activity.name(),
                        IntStream.range(0, means.length)
                            .mapToDouble(i -> Math.round(means[i] * 100.0) / 100.0)
                            .toArray());
                  }
                }
              });
        });
  }

  /** The steps repeat each other's names, so they are compressed. */
  private void steps(Excerpt kept) throws IOException {
    Bounded zipped = new Bounded(details == 1 ? Long.MAX_VALUE : limit() / 2);
    int stepDetails = Math.max(2, details / 4);
    Iterable<Excerpt> steps =
        () -> kept.steps(Math.max(8, details * SAVED_STEPS_PER_DETAIL)).iterator();
    JsonOut.write(
        new GZIPOutputStream(zipped),
        all ->
            all.objects(
                "steps",
                steps,
                step -> {
                  new JsonReport(
                          report.about(step), all, stepDetails, stepDetails * ROWS_PER_DETAIL)
                      .writeStep();
                  new PageData(report.about(step), all, stepDetails).flames();
                }));
    out.string("steps", Base64.getEncoder().encodeToString(zipped.toByteArray()));
  }

  private void threads(ThreadListing listing) throws IOException {
    List<ThreadListing.Group> shown = listing.groups().stream().limit(details * 8L).toList();
    out.objects(
        "groups",
        shown,
        group -> {
          out.strings("threads", group.threads().stream().limit(details * 4L).toList());
          out.count("count", group.count());
          out.string("state", group.state());
          out.string("waits_for", group.waitsFor());
          if (group.nanos() < 0) {
            out.unknown("seconds");
          } else {
            out.seconds("seconds", group.nanos());
          }
          out.strings("stack", group.stack());
        });
    List<String> notes = new ArrayList<>(listing.notes());
    if (shown.size() < listing.groups().size()) {
      notes.add(
          Figures.count(listing.groups().size() - shown.size(), "more group")
              + " found no room in this page.");
    }
    out.strings("unknown", notes);
  }

  private void flames() throws IOException {
    SampledTime work = SampledTime.work(report);
    SampledTime waiting = SampledTime.waiting(report);
    out.object(
        "stack_samples",
        () -> {
          out.count("work", work.samples());
          out.count("waiting", waiting.samples());
        });
    out.object(
        "flames",
        () -> {
          flame("work", work.tree());
          flame("waiting", waiting.tree());
          flame("blame", blame());
        });
  }

  /** Returns all waiting that has a known cause, under the code or thread that caused it. */
  private CallTree blame() {
    CallTree blame = new CallTree();
    for (LockStatistics lock : report.locks()) {
      lock.holders()
          .forEach(
              holder ->
                  blame.add(
                      "held the lock " + lock.identity().name(), holder.frames(), holder.nanos()));
    }
    for (ResourceStatistics resource : report.resources()) {
      resource
          .holders()
          .forEach(
              holder ->
                  blame.add(
                      "took a unit of " + resource.identity().name(),
                      holder.frames(),
                      holder.nanos()));
    }
    for (BarrierStatistics barrier : report.barriers()) {
      String heading = "came late to the barrier " + barrier.identity().name();
      if (report.showsData()) {
        report
            .stragglersOf(barrier)
            .forEach(late -> blame.add(List.of(heading, late.getKey()), late.getValue()));
      } else {
        barrier.lateSites().forEach(late -> blame.add(heading, late.frames(), late.nanos()));
      }
    }
    for (RegionProfile region : report.measured().regions()) {
      region
          .taskSites()
          .forEach(
              tasks ->
                  blame.add(
                      List.of("left threads idle in " + region.site(), tasks.label()),
                      tasks.idleNanos()));
    }
    return blame;
  }

  private void flame(String name, CallTree tree) throws IOException {
    long narrowest = Math.max(1, tree.root.nanos / details / FLAME_RESOLUTION_PER_DETAIL);
    out.object(name, () -> node(tree.root, narrowest));
  }

  private void node(CallTree.Node node, long narrowest) throws IOException {
    out.string("name", node.name);
    out.seconds("seconds", node.nanos);
    out.objects(
        "children",
        Report.falling(node.children.values(), child -> child.nanos).stream()
            .filter(child -> child.nanos >= narrowest)
            .toList(),
        child -> node(child, narrowest));
  }
}
