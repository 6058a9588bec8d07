package jompt.internal.rules.threads;

import jompt.internal.bridge.RunningAgent;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Rule;
import jompt.ompt.Site;

/** A virtual thread that parks without leaving its carrier. */
@Rule(name = "pinning", target = "java.lang.VirtualThread", since = 21)
public final class PinningRule {
  /** A shorter wait is not worth the stack walk that finds its site. */
  private static final long MIN_NANOS = 1_000_000;

  private PinningRule() {}

  @Before(method = "parkOnCarrierThread")
  public static Long pins(ThreadRecord thread) {
    return System.nanoTime();
  }

  @After(of = "pins")
  public static void wakes(ThreadRecord thread, @Entered Long start) {
    long nanos = System.nanoTime() - start;
    Site site =
        nanos < MIN_NANOS || !thread.model.walks.allows(WalkBudget.Purpose.LONG_EVENT)
            ? null
            : Stacks.application();
    if (site != null) {
      PinCounts.add(RunningAgent.ompt(), site, nanos);
    }
  }
}
