package jompt.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jompt.internal.tools.bottleneck.Bottlenecks;
import jompt.internal.tools.diagnosis.listing.ThreadListing;
import jompt.internal.tools.history.Excerpt;
import jompt.internal.tools.history.History;
import jompt.internal.tools.history.Range;
import jompt.internal.tools.profile.Profiler;
import jompt.internal.tools.profile.analysis.Measurements;
import jompt.ompt.Ompt;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;

/** Makes a report, at any time and on any thread but in a callback. */
public final class Reports {
  private static final Duration BEFORE_INCIDENT = Duration.ofMinutes(5);

  /** One report at a time, so that many readers together stay within the memory budget. */
  private static final Object RENDERING = new Object();

  private final Ompt ompt;
  private final Profiler profiler;
  private final Supplier<Map<String, Long>> droppedByOthers;

  /** Creates the reporter. {@code dropped} tells what other tools have given up, by kind. */
  public Reports(Ompt ompt, Profiler profiler, Supplier<Map<String, Long>> dropped) {
    this.ompt = ompt;
    this.profiler = profiler;
    this.droppedByOthers = dropped;
  }

  /** Returns the report of the whole run in UTF-8, with the application's data. */
  public byte[] render(ReportFormat format) {
    return render(format, Range.WHOLE, true);
  }

  /**
   * Returns the report of a range in UTF-8.
   *
   * @param showsData whether it may show threads' names, exception messages and remote addresses
   * @throws IllegalArgumentException if there is no such range, with a message that is fit for the
   *     user
   */
  public byte[] render(ReportFormat format, Range range, boolean showsData) {
    return render(format, range::of, range.equals(Range.WHOLE), showsData);
  }

  /** Returns the report of the last few minutes, or of the whole run if that is all there is. */
  byte[] renderIncident(ReportFormat format) {
    boolean isWhole =
        !profiler.history().hasRanges()
            || ompt.statistics().uptimeNanos() <= BEFORE_INCIDENT.toNanos();
    return render(
        format,
        history -> isWhole ? history.whole() : history.latest(BEFORE_INCIDENT.toNanos()),
        isWhole,
        true);
  }

  /** Returns the bottleneck of the recent past: a sentence, and then the lines of its picture. */
  public List<String> bottleneckNow() {
    profiler.history().read(ompt.statistics());
    Bottlenecks found = Bottlenecks.of(profiler.history().latest(History.RECENT_NANOS));
    Stream<String> picture =
        found.significant().stream().limit(1).flatMap(first -> first.picture().stream());
    return Stream.concat(Stream.of(found.verdict()), picture).map(ApplicationData::shown).toList();
  }

  /** Returns what all tools have given up to stay within bounds, by kind. */
  public Map<String, Long> dropped() {
    Map<String, Long> dropped = new TreeMap<>(profiler.dropped());
    droppedByOthers.get().forEach((what, count) -> dropped.merge(what, count, Long::sum));
    return dropped;
  }

  /**
   * Writes the report in the format that the file's extension names.
   *
   * @throws IOException with a message that is fit for the user
   */
  public void write(Path file) throws IOException {
    ReportFile.write(file, render(ReportFile.formatOf(file)));
  }

  private byte[] render(
      ReportFormat format, Function<History, Excerpt> choice, boolean isWhole, boolean showsData) {
    Statistics now = ompt.statistics();
    List<Finding> findings =
        profiler.findings(now).stream()
            .map(finding -> showsData ? finding : finding.withoutData())
            .sorted(Comparator.comparing(Finding::active).thenComparing(Finding::proven).reversed())
            .toList();
    Map<String, Long> dropped = dropped();
    now.dropped().forEach((what, count) -> dropped.merge(what, count, Long::sum));
    dropped.values().removeIf(count -> count == 0);
    List<String> inactiveRules =
        now.rules().entrySet().stream()
            .filter(rule -> !rule.getValue())
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    History history = profiler.history();
    Report report =
        new Report(
            Report.Run.current(),
            history.origin(),
            choice.apply(history),
            isWhole,
            profiler.timesEveryTask(),
            isWhole ? profiler.measurements(now) : Measurements.NONE,
            findings,
            inactiveRules,
            dropped,
            showsData);
    Optional<ThreadListing> threads =
        format == ReportFormat.HTML && showsData ? threads() : Optional.empty();
    synchronized (RENDERING) {
      return switch (format) {
        case TEXT -> TextReport.render(report).getBytes(UTF_8);
        case JSON -> JsonReport.render(report);
        case PAGE_DATA -> PageData.live(report, history);
        case HTML -> HtmlReport.render(PageData.saved(report, history, threads));
      };
    }
  }

  /** The rest of a report is worth having without them. */
  private Optional<ThreadListing> threads() {
    try {
      return Optional.of(ThreadListing.of(ompt.waits()));
    } catch (RuntimeException | LinkageError cannotLook) {
      return Optional.empty();
    }
  }
}
