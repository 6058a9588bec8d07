package jompt.internal.tools.diagnosis;

import java.util.List;

/** Small pieces of English. */
public final class Words {
  private static final int MAX_NAMES = 4;

  private Words() {}

  /** Returns the form of a verb that fits a number of subjects. */
  public static String verb(long subjects, String singular, String plural) {
    return subjects == 1 ? singular : plural;
  }

  /** Returns {@code "a", "b" and "c"}, with a count in place of the end of a long list. */
  public static String names(List<String> names, String conjunction) {
    List<String> quoted = names.stream().limit(MAX_NAMES).map(Words::name).toList();
    int last = quoted.size() - 1;
    if (names.size() > MAX_NAMES) {
      return String.join(", ", quoted.subList(0, last))
          + " %s %s more".formatted(conjunction, names.size() - last);
    }
    return last <= 0
        ? String.join("", quoted)
        : String.join(", ", quoted.subList(0, last)) + " " + conjunction + " " + quoted.get(last);
  }

  /** Returns a thread's name in quotes. */
  public static String name(String thread) {
    return thread.isEmpty() ? "a thread" : '"' + thread + '"';
  }

  /** Returns how a sentence refers to a pool of this name. */
  public static String pool(String name) {
    if (name.equals("common")) {
      return "the common pool";
    }
    if (name.equals("virtual thread scheduler")) {
      return "the virtual thread scheduler";
    }
    return name.endsWith(")") ? "the pool from " + name : "the pool of \"" + name + "\"";
  }

  /** Returns a pool's name as a list of sites, which is empty unless it is a site. */
  public static List<String> siteOfPool(String name) {
    return name.endsWith(")") ? List.of(name) : List.of();
  }

  /** Returns the text with its first letter in upper case. */
  public static String capitalized(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
