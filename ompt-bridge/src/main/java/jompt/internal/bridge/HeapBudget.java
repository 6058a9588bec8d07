package jompt.internal.bridge;

/** How much heap jompt may take in all. */
public final class HeapBudget {
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final long FULL_BUDGET = Math.max(16 << 20, HEAP / 20);

  private static volatile long bytes = FULL_BUDGET;

  private static volatile long free = HEAP;

  private HeapBudget() {}

  /** Returns how much of the heap was free after the last collection. */
  public static long free() {
    return free;
  }

  public static long bytes() {
    return bytes;
  }

  /** Keeps the budget below half of what is free. Call it soon after a collection. */
  public static void fitToHeap() {
    Runtime runtime = Runtime.getRuntime();
    free = HEAP - runtime.totalMemory() + runtime.freeMemory();
    // Some of what looks used is garbage, so a floor keeps a healthy application watched.
    bytes = Math.max(FULL_BUDGET / 4, Math.min(FULL_BUDGET, free / 2));
  }
}
