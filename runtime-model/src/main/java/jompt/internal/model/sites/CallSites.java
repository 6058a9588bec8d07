package jompt.internal.model.sites;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the rewritten calls. It outlives a run, because rewritten frames do. */
public final class CallSites {
  /** The number of a call that found no room. */
  public static final int NONE = 0;

  private static final int CAPACITY = Short.MAX_VALUE;

  private static final Map<CallSite, Integer> NUMBERS = new HashMap<>();
  private static volatile @Nullable CallSite[] byNumber = new CallSite[256];

  private CallSites() {}

  /** Returns a call's number. It locks, so it is for the rewriter, not for hooks. */
  public static synchronized int numberOf(CallSite call) {
    Integer known = NUMBERS.get(call);
    if (known != null) {
      return known;
    }
    int number = NUMBERS.size() + 1;
    if (number > CAPACITY) {
      return NONE;
    }
    @Nullable CallSite[] table =
        number < byNumber.length ? byNumber : Arrays.copyOf(byNumber, 2 * number);
    table[number] = call;
    byNumber = table;
    NUMBERS.put(call, number);
    return number;
  }

  public static @Nullable CallSite get(int number) {
    return byNumber[number];
  }
}
