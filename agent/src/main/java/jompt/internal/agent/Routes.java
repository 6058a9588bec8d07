package jompt.internal.agent;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import jompt.internal.agent.http.Route;
import jompt.internal.agent.http.Route.Query;
import jompt.internal.tools.diagnosis.listing.ThreadListing;
import jompt.internal.tools.history.Range;
import jompt.internal.tools.metrics.PrometheusText;
import jompt.internal.tools.report.ReportFormat;
import jompt.internal.tools.report.Reports;
import jompt.ompt.Ompt;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** What the port serves. Each library loads at the first request that needs it. */
final class Routes {
  private final Ompt ompt;
  private final Reports reports;
  private @Nullable PrometheusText prometheus;

  Routes(Ompt ompt, Reports reports) {
    this.ompt = ompt;
    this.reports = reports;
  }

  Map<String, Route> byPath() {
    return Map.of(
        "/metrics",
        new Route(PrometheusText.CONTENT_TYPE, false, this::writeMetrics),
        "/",
        report(ReportFormat.HTML),
        "/report.json",
        report(ReportFormat.JSON),
        "/report.txt",
        report(ReportFormat.TEXT),
        "/page.json",
        report(ReportFormat.PAGE_DATA),
        "/threads.json",
        new Route(ReportFormat.JSON.contentType(), true, this::writeThreads));
  }

  private void writeMetrics(Query query, OutputStream out) throws IOException {
    if (prometheus == null) {
      prometheus = new PrometheusText(Metric::readAll);
    }
    prometheus.write(out);
  }

  private void writeThreads(Query query, OutputStream out) throws IOException {
    out.write(ThreadListing.of(ompt.waits()).toJson().getBytes(StandardCharsets.UTF_8));
  }

  private Route report(ReportFormat format) {
    return new Route(
        format.contentType(),
        false,
        (query, out) -> out.write(reports.render(format, rangeOf(query), query.showsData())));
  }

  private static Range rangeOf(Query query) {
    return new Range(timeOf(query, "from"), timeOf(query, "to"));
  }

  private static @Nullable String timeOf(Query query, String name) {
    String time = query.parameters().getOrDefault(name, "");
    return time.isEmpty() ? null : time;
  }
}
