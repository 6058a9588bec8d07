package jompt.internal.tools.diagnosis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jompt.internal.tools.findings.Paragraphs;
import jompt.internal.tools.text.Printable;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.findings.Finding;

/** The doctor's answer as text for a terminal. */
public final class DoctorText {
  private static final int WIDTH = 100;

  private DoctorText() {}

  /** Returns a finding as a heading and indented paragraphs. */
  public static List<String> linesOf(Finding finding, int width) {
    List<String> lines = new ArrayList<>();
    lines.add(finding.kind() + (finding.proven() ? " (proven)" : ""));
    lines.addAll(wrap("  ", finding.message(), width));
    lines.addAll(wrap("  Advice: ", finding.advice(), width));
    return lines;
  }

  /**
   * Returns the findings with their stacks, the waits that they leave open, the bottleneck's
   * sentence and picture, and the gaps.
   */
  public static String of(
      String jvm,
      List<Finding> findings,
      List<String> waits,
      List<String> bottleneck,
      List<String> gaps) {
    List<String> lines = new ArrayList<>();
    Set<Finding.Stack> shown = new HashSet<>();
    for (Finding finding : findings) {
      lines.addAll(linesOf(finding, WIDTH));
      for (Finding.Stack stack : finding.stacks()) {
        if (shown.add(stack)) {
          lines.add("");
          lines.addAll(
              wrap(
                  "  ",
                  ApplicationData.shown(Words.subject(stack.threads(), stack.threads().size())),
                  WIDTH));
          stack.frames().forEach(frame -> lines.add("      at " + Printable.of(frame)));
        }
      }
      lines.add("");
    }
    if (findings.isEmpty()) {
      lines.add(
          "No findings in "
              + jvm
              + (waits.isEmpty() ? "." : ". That does not show that the waits below will end."));
      lines.add("");
    }
    addList(
        findings.isEmpty()
            ? "These waits lasted while jompt looked:"
            : "These other waits lasted while jompt looked:",
        waits,
        lines);
    if (!bottleneck.isEmpty()) {
      lines.add("In the recent past:");
      lines.addAll(wrap("  ", bottleneck.get(0), WIDTH));
      bottleneck.stream().skip(1).forEach(line -> lines.add("  " + Printable.of(line)));
      lines.add("");
    }
    addList("What jompt could not know:", gaps, lines);
    return String.join(System.lineSeparator(), lines).strip();
  }

  private static void addList(String heading, List<String> items, List<String> lines) {
    if (!items.isEmpty()) {
      lines.add(heading);
      items.forEach(item -> lines.addAll(wrap("  - ", item, WIDTH)));
      lines.add("");
    }
  }

  private static List<String> wrap(String lead, String text, int width) {
    return Paragraphs.wrap(lead, Printable.of(text), width);
  }
}
