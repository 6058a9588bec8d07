package jompt.internal.agent;

import java.io.IOException;
import java.io.OutputStream;
import jompt.internal.agent.http.Page;
import jompt.internal.tools.metrics.PrometheusText;
import jompt.ompt.metrics.Metric;
import org.jspecify.annotations.Nullable;

/** {@code /metrics}. Micrometer loads at the first scrape, on the server's thread. */
final class MetricsPage implements Page {
  private @Nullable PrometheusText text;

  @Override
  public String contentType() {
    return PrometheusText.CONTENT_TYPE;
  }

  @Override
  public void write(OutputStream body) throws IOException {
    if (text == null) {
      text = new PrometheusText(Metric::readAll);
    }
    text.write(body);
  }
}
