package jompt.internal.agent.cli;

import java.util.List;
import jompt.internal.tools.findings.Paragraphs;

/** Prepares the application's text for a terminal. */
public final class Text {
  private Text() {}

  /** Replaces control characters, so that a thread's name cannot command the terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }

  /** Returns printable text as {@link Paragraphs#wrap} breaks it. */
  public static List<String> wrap(String lead, String text, int width) {
    return Paragraphs.wrap(lead, printable(text), width);
  }
}
