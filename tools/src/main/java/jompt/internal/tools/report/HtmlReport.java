package jompt.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The report as one page that needs no other file. No name is ever put into its markup: all data is
 * one block of JSON, and the page's script shows it as text.
 */
final class HtmlReport {
  private static final List<String> SCRIPTS =
      List.of(
          "format.js",
          "findings.js",
          "bottleneck.js",
          "timeline.js",
          "flame.js",
          "table.js",
          "sections.js",
          "threads.js",
          "ranges.js",
          "page.js");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("/\\*(STYLE|DATA|LIBRARY|SCRIPTS)\\*/");
  private static final int BYTES_WITHOUT_DATA = 360_000;

  private HtmlReport() {}

  static byte[] render(byte[] data) {
    ByteArrayOutputStream page = new ByteArrayOutputStream(BYTES_WITHOUT_DATA + data.length);
    String template = new String(resource("report.html"), UTF_8);
    Matcher placeholder = PLACEHOLDER.matcher(template);
    int done = 0;
    for (; placeholder.find(); done = placeholder.end()) {
      page.writeBytes(template.substring(done, placeholder.start()).getBytes(UTF_8));
      switch (placeholder.group(1)) {
        case "STYLE" -> page.writeBytes(resource("report.css"));
        case "LIBRARY" -> page.writeBytes(resource("d3.min.js"));
        case "SCRIPTS" -> SCRIPTS.forEach(script -> page.writeBytes(resource(script)));
        default -> writeEscaped(data, page);
      }
    }
    page.writeBytes(template.substring(done).getBytes(UTF_8));
    return page.toByteArray();
  }

  /** Without {@code <} nothing can end the script element or open a comment in it. */
  private static void writeEscaped(byte[] json, ByteArrayOutputStream page) {
    int done = 0;
    for (int i = 0; i < json.length; i++) {
      if (json[i] == '<') {
        page.write(json, done, i - done);
        page.writeBytes("\\u003c".getBytes(UTF_8));
        done = i + 1;
      }
    }
    page.write(json, done, json.length - done);
  }

  private static byte[] resource(String name) {
    try (InputStream in = HtmlReport.class.getResourceAsStream("page/" + name)) {
      if (in == null) {
        throw new IOException("the jar has no " + name);
      }
      return in.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
