package jompt.internal.tools.compare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The answer of {@code compare}.
 *
 * @param isWorse whether a cost grew past the thresholds, or a finding is new
 * @param lines what to print. They hold the application's names as the reports give them.
 */
public record Comparison(boolean isWorse, List<String> lines) {
  /**
   * Compares two reports in JSON.
   *
   * @throws IOException with one line for the user, if they cannot be compared
   */
  public static Comparison of(Path oldFile, Path newFile, Thresholds thresholds)
      throws IOException {
    SavedReport older = SavedReport.read(oldFile);
    SavedReport newer = SavedReport.read(newFile);
    List<Growth.Grown> grown = new Growth(older, newer, thresholds).find();
    NewFindings findings = NewFindings.between(older, newer, grown);
    boolean isWorse = !grown.isEmpty() || !findings.worse().isEmpty();

    List<String> lines =
        new ArrayList<>(
            List.of(
                isWorse ? "Worse." : "No worse.",
                "Old: " + older.describe(),
                "New: " + newer.describe()));
    if (isWorse) {
      lines.add("");
      lines.addAll(findings.worse());
      grown.forEach(each -> lines.addAll(each.lines()));
    }
    List<String> notes = new ArrayList<>(findings.notes());
    notes.addAll(limits(older, newer));
    if (!notes.isEmpty()) {
      lines.add("");
      lines.addAll(notes);
    }
    return new Comparison(isWorse, List.copyOf(lines));
  }

  /** Returns what the reader must know to weigh the answer. */
  private static List<String> limits(SavedReport older, SavedReport newer) {
    List<String> notes = new ArrayList<>();
    if (!older.json().text("program").equals(newer.json().text("program"))) {
      notes.add("The reports name different programs.");
    }
    if (older.cores() != newer.cores()) {
      notes.add("The cores differ, so both runs are taken to have had the same input.");
      notes.add(
          "Work that grows with the cores is mostly threads that write to the same memory, or spin.");
    }
    if (older.isProfile() != newer.isProfile()) {
      notes.add(
          "Only one run had mode=profile, which costs time and finds more. Work was not compared.");
    }
    if (Measure.RESOURCE_WAIT.isIn(older) != Measure.RESOURCE_WAIT.isIn(newer)) {
      notes.add(
          "Resources were not compared: the release that wrote one report did not measure them.");
    }
    Set<String> unwatched = new TreeSet<>(older.json().list("inactive_rules", String.class));
    unwatched.addAll(newer.json().list("inactive_rules", String.class));
    if (!unwatched.isEmpty()) {
      notes.add("Not watched in one run or both: " + String.join(", ", unwatched) + ".");
    }
    return notes;
  }
}
