package jompt.internal.agent;

import java.io.IOException;
import java.io.OutputStream;
import jompt.internal.agent.http.Page;
import jompt.internal.tools.report.ReportFormat;
import jompt.internal.tools.report.Reports;

/** The report so far, in one format. */
record ReportPage(Reports reports, ReportFormat format) implements Page {
  @Override
  public String contentType() {
    return format.contentType();
  }

  @Override
  public void write(OutputStream body) throws IOException {
    body.write(reports.render(format));
  }
}
