package jompt.internal.agent.options;

import java.util.List;
import java.util.Optional;

/** Guesses what a mistyped word meant. */
final class Spelling {
  private static final int LONGEST_WORD = 64;

  private Spelling() {}

  /** Returns the likely fix: the nearest word, or else all of them. */
  static String advice(String typed, List<String> words) {
    return nearest(typed, words)
        .map(word -> "did you mean " + word + "?")
        .orElse("use one of " + String.join(", ", words) + ".");
  }

  /** Returns the word within a few slips of the typed one, if there is any. */
  static Optional<String> nearest(String typed, List<String> words) {
    if (typed.length() > LONGEST_WORD) {
      return Optional.empty();
    }
    String best = null;
    int fewest = 1 + Math.max(1, typed.length() / 3);
    for (String word : words) {
      boolean begun = typed.length() >= 3 && (word.startsWith(typed) || typed.startsWith(word));
      int slips = begun ? 1 : distance(typed, word);
      if (slips < fewest) {
        fewest = slips;
        best = word;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Counts the letters added, dropped, changed or swapped with their neighbour. */
  private static int distance(String from, String to) {
    int[][] slips = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          slips[i][j] = i + j;
          continue;
        }
        int changed = slips[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        slips[i][j] = Math.min(changed, 1 + Math.min(slips[i - 1][j], slips[i][j - 1]));
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          slips[i][j] = Math.min(slips[i][j], slips[i - 2][j - 2] + 1);
        }
      }
    }
    return slips[from.length()][to.length()];
  }
}
