package jompt.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import jompt.internal.tools.findings.FindingSource;
import jompt.internal.tools.history.Range;
import jompt.internal.tools.profile.Profiler;
import jompt.ompt.Ompt;

/** Makes the report so far, at any time and on any thread but in a callback. */
public final class Reports {
  private final Ompt ompt;
  private final Profiler profiler;
  private final List<FindingSource> sources;

  /** Creates the reporter. Findings appear in the order of their {@code sources}. */
  public Reports(Ompt ompt, Profiler profiler, List<FindingSource> sources) {
    this.ompt = ompt;
    this.profiler = profiler;
    this.sources = List.copyOf(sources);
  }

  /** Creates the reporter. {@code dropped} tells what other tools have given up, by kind. */
  public Reports(Ompt ompt, Profiler profiler, Supplier<Map<String, Long>> dropped) {
    this(ompt, profiler, List.of(profiler));
  }

  /** Returns the report for a range. */
  public byte[] render(ReportFormat format, Range range, boolean showsData) {
    if (!range.equals(Range.WHOLE)) {
      throw new IllegalArgumentException("no history is kept");
    }
    return render(format);
  }

  /** Returns the bottleneck of the recent past: a sentence, then the lines of its picture. */
  public List<String> bottleneckNow() {
    return List.of("The bottleneck is not known.");
  }

  /** Returns the report in UTF-8. */
  public byte[] render(ReportFormat format) {
    Report report = Report.gather(ompt, profiler, sources);
    return switch (format) {
      case TEXT -> TextReport.render(report).getBytes(UTF_8);
      case JSON, PAGE_DATA -> JsonReport.render(report).getBytes(UTF_8);
      case HTML -> HtmlReport.render(report).getBytes(UTF_8);
    };
  }

  /**
   * Writes the report in the format that the file's extension names.
   *
   * @throws IOException with a message that is fit for the user
   */
  public void write(Path file) throws IOException {
    ReportFile.write(file, render(ReportFile.formatOf(file)));
  }
}
