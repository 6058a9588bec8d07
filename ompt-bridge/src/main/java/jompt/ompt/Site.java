package jompt.ompt;

import org.jspecify.annotations.Nullable;

/**
 * A place in the application's code: {@code codeptr_ra}. Where no application frame was on the
 * stack, it is only a class, with an empty method name.
 *
 * @param className the binary name of the class
 * @param methodName the method, or empty
 * @param fileName the source file, if the class names it
 * @param line the line, or a negative number if the class has none
 */
public record Site(String className, String methodName, @Nullable String fileName, int line) {
  /** Stands for a place that could not be found. */
  public static final Site UNKNOWN = ofClass("unknown");

  /** Returns the site that is only a class. */
  public static Site ofClass(String className) {
    return new Site(className, "", null, -1);
  }

  /**
   * Returns a frame's site. A subclass that was generated as a proxy counts as the class itself.
   */
  public static Site of(String className, String methodName, @Nullable String fileName, int line) {
    int generated = "<generated>".equals(fileName) ? className.indexOf("$$") : -1;
    return generated > 0
        ? new Site(className.substring(0, generated), methodName, null, -1)
        : new Site(className, methodName, fileName, line);
  }

  /** Returns the form {@code com.acme.Index.rebuild(Index.java:42)}. */
  @Override
  public String toString() {
    if (methodName.isEmpty()) {
      return className;
    }
    String file = fileName == null ? "Unknown Source" : fileName;
    return className + "." + methodName + "(" + (line < 0 ? file : file + ":" + line) + ")";
  }
}
