package jompt.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The report as one page that needs no other file. No name is ever put into its markup: all data is
 * one block of JSON, and the page's script shows it as text.
 */
final class HtmlReport {
  private static final int MAX_DATA_CHARS = 4_000_000;
  private static final int MAX_DETAILS = 32;
  private static final int FLAME_RESOLUTION_PER_DETAIL = 100;
  private static final List<String> SCRIPTS =
      List.of("format.js", "findings.js", "timeline.js", "flame.js", "table.js", "sections.js");

  private HtmlReport() {}

  static String render(Report report) {
    StringBuilder scripts = new StringBuilder();
    for (String script : SCRIPTS) {
      scripts.append(resource(script));
    }
    return resource("report.html")
        .replace("/*STYLE*/", resource("report.css"))
        .replace("/*SCRIPTS*/", scripts)
        .replace("/*LIBRARY*/", resource("d3.min.js"))
        // Last, so that nothing in the data is taken for a placeholder.
        .replace("/*DATA*/", data(report));
  }

  /** Gives up the smallest sites and frames until the page is small enough to send to someone. */
  private static String data(Report report) {
    String data = data(report, MAX_DETAILS);
    for (int details = MAX_DETAILS / 2;
        details > 0 && data.length() > MAX_DATA_CHARS;
        details /= 2) {
      data = data(report, details);
    }
    return data;
  }

  private static String data(Report report, int details) {
    String json =
        JsonOut.document(
            out -> {
              new JsonReport(report, out, details).write();
              new ChartData(report, out, details * FLAME_RESOLUTION_PER_DETAIL).write();
            });
    // Without this character nothing can end the script element or open a comment in it.
    return json.replace("<", "\\u003c");
  }

  private static String resource(String name) {
    try (InputStream in = HtmlReport.class.getResourceAsStream("page/" + name)) {
      if (in == null) {
        throw new IOException("the jar has no " + name);
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
