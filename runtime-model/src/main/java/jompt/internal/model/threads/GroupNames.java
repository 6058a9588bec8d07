package jompt.internal.model.threads;

/** Names the group of a thread that has no pool. */
final class GroupNames {
  private static final int MAX_LENGTH = 80;
  private static final int SHORTEST_HASH = 4;

  private GroupNames() {}

  /**
   * Returns the name without its digits, and without the words that are hashes or parts of a UUID.
   */
  static String of(String threadName, boolean virtual) {
    StringBuilder name = new StringBuilder();
    int start = 0;
    while (start < threadName.length() && name.length() < MAX_LENGTH) {
      int end = start + 1;
      while (end < threadName.length()
          && isInWord(threadName, start)
          && isInWord(threadName, end)) {
        end++;
      }
      boolean hash = isHash(threadName, start, end);
      for (int i = start; i < end && !hash && name.length() < MAX_LENGTH; i++) {
        if (!Character.isDigit(threadName.charAt(i))) {
          name.append(threadName.charAt(i));
        }
      }
      start = end;
    }
    return name.length() > 0 ? name.toString() : virtual ? "virtual" : "unnamed";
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
