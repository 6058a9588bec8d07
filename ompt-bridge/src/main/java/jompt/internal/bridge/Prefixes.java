package jompt.internal.bridge;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** A set of packages and classes that only grows, and that any thread may use without a lock. */
public final class Prefixes {
  private final AtomicReference<String[]> names = new AtomicReference<>(new String[0]);

  /**
   * Adds a package or a class, and returns whether it is new. The empty name is the package of
   * classes that have none.
   */
  public boolean add(String packageOrClass) {
    String name =
        packageOrClass.endsWith(".")
            ? packageOrClass.substring(0, packageOrClass.length() - 1)
            : packageOrClass;
    while (true) {
      String[] seen = all();
      if (Arrays.asList(seen).contains(name)) {
        return false;
      }
      String[] grown = Arrays.copyOf(seen, seen.length + 1);
      grown[seen.length] = name;
      if (names.compareAndSet(seen, grown)) {
        return true;
      }
    }
  }

  /** Returns whether a class is one of these, or lies within one. */
  public boolean covers(String className) {
    for (String name : all()) {
      if (name.isEmpty()
          ? className.indexOf('.') < 0
          : className.startsWith(name)
              && (className.length() == name.length()
                  || ".$".indexOf(className.charAt(name.length())) >= 0)) {
        return true;
      }
    }
    return false;
  }

  void clear() {
    names.set(new String[0]);
  }

  boolean isEmpty() {
    return size() == 0;
  }

  int size() {
    return all().length;
  }

  private String[] all() {
    return Objects.requireNonNull(names.get());
  }
}
