package jompt.internal.weaving.library;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jompt.ompt.integration.Library;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** A description, with the ways to tell its classes by their names. */
final class DescribedLibrary {
  private static final String ANY_PREFIX = "*.";

  final String name;
  final List<Statement> statements;
  final boolean isBuiltIn;

  /** Whether its package may have any prefix. */
  final boolean mayBeShaded;

  /** Its package, or the end of it, with a dot after it. */
  final String packagePrefix;

  /** For the simple name of each class that it mentions, the names relative to the package. */
  private final Map<String, Set<String>> types = new HashMap<>();

  DescribedLibrary(Library library, boolean isBuiltIn) {
    this.name = library.name();
    this.statements = library.statements();
    this.isBuiltIn = isBuiltIn;
    String packageName = library.packageName();
    mayBeShaded = packageName.startsWith(ANY_PREFIX);
    packagePrefix =
        packageName.isEmpty()
            ? ""
            : packageName.substring(mayBeShaded ? ANY_PREFIX.length() : 0) + ".";
    for (Statement statement : statements) {
      mention(statement.type());
      for (Place place = statement.place(); place != null; place = place.alternative()) {
        mention(place.type());
      }
    }
  }

  static String simpleNameOf(String className) {
    return className.substring(className.lastIndexOf('.') + 1);
  }

  private void mention(String type) {
    if (!type.isEmpty()) {
      types.putIfAbsent(simpleNameOf(type), new HashSet<>());
      Objects.requireNonNull(types.get(simpleNameOf(type))).add(type);
    }
  }

  /**
   * Returns the package of the copy that a class shows to be there, with a dot after it. Any class
   * of a fixed package does, so that a mistyped name is found out.
   */
  @Nullable String rootShownBy(String className, String simpleName) {
    if (!mayBeShaded && !packagePrefix.isEmpty()) {
      return className.startsWith(packagePrefix) ? packagePrefix : null;
    }
    for (String type : types.getOrDefault(simpleName, Set.of())) {
      if (isNamed(className, type)) {
        return className.substring(0, className.length() - type.length());
      }
    }
    return null;
  }

  /** Returns whether a class is some copy's class of a relative name. */
  boolean isNamed(String className, String type) {
    int start = className.length() - type.length() - packagePrefix.length();
    return className.endsWith(type)
        && className.startsWith(packagePrefix, start)
        && (start == 0 || (mayBeShaded && className.charAt(start - 1) == '.'));
  }
}
