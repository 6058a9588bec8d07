package jompt.internal.tools.report;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The forms of the report. All are UTF-8. */
public enum ReportFormat {
  TEXT(".txt", "text/plain; charset=utf-8"),
  JSON(".json", "application/json"),
  HTML(".html", "text/html; charset=utf-8"),
  /** What an open page fetches to bring itself up to date. No file has this form. */
  PAGE_DATA(".json", "application/json");

  private final String extension;
  private final String contentType;

  ReportFormat(String extension, String contentType) {
    this.extension = extension;
    this.contentType = contentType;
  }

  /** Returns the value of HTTP's {@code Content-Type} header. */
  public String contentType() {
    return contentType;
  }

  /** Returns the format that a file's extension asks for, in any letter case. */
  public static Optional<ReportFormat> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    for (ReportFormat format : values()) {
      if (name.endsWith(format.extension)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }
}
