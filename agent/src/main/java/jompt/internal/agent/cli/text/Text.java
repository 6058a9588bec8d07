package jompt.internal.agent.cli.text;

import java.util.List;
import jompt.internal.tools.findings.Paragraphs;
import jompt.internal.tools.text.Printable;

/** Prepares the application's text for a terminal. */
public final class Text {
  private Text() {}

  /** Returns printable text as {@link Paragraphs#wrap} breaks it. */
  public static List<String> wrap(String lead, String text, int width) {
    return Paragraphs.wrap(lead, Printable.of(text), width);
  }
}
