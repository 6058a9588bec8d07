package jompt.internal.agent.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * What {@code include} and {@code exclude} leave in. A name with a dot is a package or a class, and
 * any other is a rule. Rules and packages are chosen independently, and exclusion wins.
 */
public final class Selection {
  private final Names included;
  private final Names excluded;

  /** Sorts the options' names into rules and packages, and complains of unknown rules. */
  public Selection(Options options, List<String> ruleNames, Consumer<String> problems) {
    included = new Names(Option.INCLUDE, options.include(), ruleNames, problems);
    excluded = new Names(Option.EXCLUDE, options.exclude(), ruleNames, problems);
  }

  /** Returns whether a rule is wanted. */
  public boolean hasRule(String name) {
    return (included.rules.isEmpty() || included.rules.contains(name))
        && !excluded.rules.contains(name);
  }

  /** Returns whether an application class may be rewritten. */
  public boolean hasClass(String binaryName) {
    return (included.packages.isEmpty() || included.covers(binaryName))
        && !excluded.covers(binaryName);
  }

  private static final class Names {
    final List<String> rules = new ArrayList<>();
    final List<String> packages = new ArrayList<>();

    Names(Option option, List<String> names, List<String> ruleNames, Consumer<String> problems) {
      for (String name : names) {
        if (name.contains(".")) {
          packages.add(name.replaceFirst("[.*]+$", ""));
          continue;
        }
        List<String> matches =
            ruleNames.stream().filter(rule -> letters(rule).equals(letters(name))).toList();
        if (matches.isEmpty()) {
          problems.accept(
              "ignored %s=%s: no such rule; %s For a package, write %s.*"
                  .formatted(
                      option.key(),
                      name,
                      Spelling.advice(name.toLowerCase(Locale.ROOT), ruleNames),
                      name));
        }
        rules.addAll(matches);
      }
    }

    boolean covers(String binaryName) {
      for (String prefix : packages) {
        if (binaryName.startsWith(prefix)
            && (binaryName.length() == prefix.length()
                || ".$".indexOf(binaryName.charAt(prefix.length())) >= 0)) {
          return true;
        }
      }
      return false;
    }

    /** Makes {@code CyclicBarrier}, {@code cyclic-barrier} and {@code cyclic_barrier} one name. */
    private static String letters(String name) {
      return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }
  }
}
