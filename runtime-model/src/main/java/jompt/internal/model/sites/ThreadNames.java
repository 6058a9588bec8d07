package jompt.internal.model.sites;

import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/** What is kept of a thread's name: the name of its group or its pool, or just its start. */
public final class ThreadNames {
  private static final int MAX_LENGTH = 80;
  private static final int SHORTEST_HASH = 4;
  private static final int LONGEST_PORT = 5;
  private static final List<String> JDK_DEFAULTS =
      List.of("pool--thread-", "ForkJoinPool--worker-", "Thread-");

  private ThreadNames() {}

  /**
   * Returns the name without its digits, and without the words that are hashes or parts of a UUID.
   */
  @DontInline
  public static String groupOf(String threadName, boolean virtual) {
    if (threadName.isEmpty()) {
      return virtual ? "virtual" : "unnamed";
    }
    StringBuilder name = new StringBuilder();
    int start = 0;
    while (start < threadName.length()) {
      int end = start + 1;
      while (end < threadName.length()
          && isInWord(threadName, start)
          && isInWord(threadName, end)) {
        end++;
      }
      boolean hash = isHash(threadName, start, end);
      for (int i = start; i < end && !hash; i++) {
        if (!Character.isDigit(threadName.charAt(i))) {
          name.append(threadName.charAt(i));
        }
      }
      start = end;
    }
    return name.length() > 0 ? name.toString() : groupOf("", virtual);
  }

  /** Returns a worker's name less its counter, or nothing if it is one of the JDK's defaults. */
  @DontInline
  public static String poolOf(String threadName) {
    int end = threadName.length();
    while (end > 0 && Character.isDigit(threadName.charAt(end - 1))) {
      end--;
    }
    while (end > 0 && "-_#.: ".indexOf(threadName.charAt(end - 1)) >= 0) {
      end--;
    }
    int digits = end;
    while (digits > 0 && Character.isDigit(threadName.charAt(digits - 1))) {
      digits--;
    }
    // More digits than a port has are a hash, which is another in each run.
    end = end - digits > LONGEST_PORT ? digits : end;
    return JDK_DEFAULTS.contains(groupOf(threadName, false)) ? "" : threadName.substring(0, end);
  }

  /** Returns the start of a name, which never ends inside a surrogate pair. */
  public static String cut(String name) {
    return cut(name, MAX_LENGTH);
  }

  /** The same for any text and length. */
  public static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(
        0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
  }

  /**
   * Returns the part of a name that is code. A thread that is already running may have added the
   * request that it serves, which is its users' data, so only its first word counts.
   */
  public static String codeIn(String name, boolean isRunning) {
    int space = isRunning ? name.indexOf(' ') : -1;
    return cut(space > 0 ? name.substring(0, space) : name);
  }

  private static boolean isInWord(String text, int index) {
    return Character.isLetterOrDigit(text.charAt(index));
  }

  private static boolean isHash(String text, int start, int end) {
    boolean hasDigit = false;
    for (int i = start; i < end; i++) {
      if (Character.digit(text.charAt(i), 16) < 0) {
        return false;
      }
      hasDigit |= Character.isDigit(text.charAt(i));
    }
    return hasDigit && end - start >= SHORTEST_HASH;
  }
}
