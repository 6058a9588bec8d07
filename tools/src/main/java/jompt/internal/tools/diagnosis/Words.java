package jompt.internal.tools.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.statistics.Identity;

/**
 * Small pieces of English. What is the application's data is {@linkplain ApplicationData marked}.
 */
public final class Words {
  private static final int MAX_NAMES = 4;

  private Words() {}

  /** Returns the form of a verb that fits a number of subjects. */
  public static String verb(long subjects, String singular, String plural) {
    return subjects == 1 ? singular : plural;
  }

  /** Returns a thread's name in quotes. */
  public static String name(String thread) {
    return anyOf(List.of(thread));
  }

  /** Returns {@code "a" or "b"}. */
  public static String anyOf(List<String> names) {
    return ApplicationData.mark(
        list(names, names.size(), "or"),
        names.size() == 1 ? "a thread" : "one of " + names.size() + " threads");
  }

  /** Returns {@code "a", "b" and "c"} to start a sentence with. The count may exceed the names. */
  public static String subject(List<String> names, long count) {
    return ApplicationData.mark(
        capitalized(list(names, count, "and")),
        count == 1 ? "A thread" : Figures.count(count, "thread"));
  }

  /** Returns a thread's name to start a sentence with. */
  public static String subject(String thread) {
    return subject(List.of(thread), 1);
  }

  private static String list(List<String> names, long count, String conjunction) {
    List<String> parts = new ArrayList<>();
    names.stream()
        .limit(count > MAX_NAMES ? MAX_NAMES - 1 : MAX_NAMES)
        .forEach(name -> parts.add(name.isEmpty() ? "a thread" : '"' + name + '"'));
    if (count > parts.size()) {
      parts.add(Figures.count(count - parts.size()) + " more");
    }
    int last = parts.size() - 1;
    return last <= 0
        ? String.join("", parts)
        : String.join(", ", parts.subList(0, last)) + " " + conjunction + " " + parts.get(last);
  }

  /** Returns how a sentence refers to a pool: by its name, and then by its site. */
  public static String pool(Identity pool) {
    if (!siteOf(pool).isEmpty()) {
      // A pool with no better name goes by the method that made it.
      return isNamedAfterSite(pool)
          ? "the pool from " + pool.label()
          : "the pool \"" + pool.name() + "\" from " + pool.label();
    }
    return switch (pool.label()) {
      case "common" -> "the common pool";
      case "virtual thread scheduler" -> "the virtual thread scheduler";
      default -> "the pool \"" + pool.name() + "\"";
    };
  }

  private static boolean isNamedAfterSite(Identity pool) {
    return pool.name().equals(pool.label()) || pool.label().contains(pool.name() + "(");
  }

  /** Returns a pool's site, unless that is not known or only a library's own machinery. */
  public static List<String> siteOf(Identity pool) {
    Site site = pool.site();
    return site == null || Frames.ownerOf(site.className()) == Frames.Owner.MACHINERY
        ? List.of()
        : List.of(pool.label());
  }

  /** Returns an exception's class and message. */
  public static String exception(ExceptionCopy thrown) {
    String message = thrown.message();
    return message == null
        ? thrown.type()
        : thrown.type() + ApplicationData.mark(": " + message, "");
  }

  /** Returns a stack's frames, in the form of sites. */
  public static List<String> stack(List<StackTraceElement> stack) {
    return stack.stream()
        .map(
            frame ->
                frame.getClassName() + "." + frame.getMethodName() + "(" + placeOf(frame) + ")")
        .toList();
  }

  private static String placeOf(StackTraceElement frame) {
    if (frame.isNativeMethod()) {
      return "Native Method";
    }
    String file = Objects.requireNonNullElse(frame.getFileName(), "Unknown Source");
    return frame.getLineNumber() < 0 ? file : file + ":" + frame.getLineNumber();
  }

  /** Returns the text with its first letter in upper case. */
  public static String capitalized(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
