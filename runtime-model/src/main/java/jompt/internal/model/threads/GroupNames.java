package jompt.internal.model.threads;

/** Names the group of a thread that has no pool. */
final class GroupNames {
  private static final int MAX_LENGTH = 80;

  private GroupNames() {}

  /**
   * Returns the name without its digits, and without the identity hashes that follow an at sign.
   */
  static String of(String threadName, boolean virtual) {
    StringBuilder name = new StringBuilder();
    boolean inHash = false;
    for (int i = 0; i < threadName.length() && name.length() < MAX_LENGTH; i++) {
      char c = threadName.charAt(i);
      inHash = c == '@' || (inHash && Character.digit(c, 16) >= 0);
      if (!inHash && !Character.isDigit(c)) {
        name.append(c);
      }
    }
    return name.length() > 0 ? name.toString() : virtual ? "virtual" : "unnamed";
  }
}
