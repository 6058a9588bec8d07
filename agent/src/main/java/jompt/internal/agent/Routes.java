package jompt.internal.agent;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import jompt.internal.agent.http.Route;
import jompt.internal.agent.http.Route.Query;
import jompt.internal.tools.metrics.PrometheusText;
import jompt.internal.tools.report.ReportFormat;
import jompt.internal.tools.report.Reports;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** What the port serves. Each library loads at the first request that needs it. */
final class Routes {
  private final Reports reports;
  private @Nullable PrometheusText prometheus;

  Routes(Reports reports) {
    this.reports = reports;
  }

  Map<String, Route> byPath() {
    return Map.of(
        "/metrics", new Route(PrometheusText.CONTENT_TYPE, false, this::writeMetrics),
        "/", report(ReportFormat.HTML),
        "/report.json", report(ReportFormat.JSON),
        "/report.txt", report(ReportFormat.TEXT));
  }

  private void writeMetrics(Query query, OutputStream out) throws IOException {
    if (prometheus == null) {
      prometheus = new PrometheusText(Metric::readAll);
    }
    prometheus.write(out);
  }

  private Route report(ReportFormat format) {
    return new Route(
        format.contentType(), false, (query, out) -> out.write(reports.render(format)));
  }
}
