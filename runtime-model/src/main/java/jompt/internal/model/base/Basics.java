package jompt.internal.model.base;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.vm.annotation.Contended;
import jompt.internal.model.counters.Catalog;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.counters.Totals;
import jompt.internal.model.sites.WalkBudget;

/** The parts of one run of the agent that know nothing of threads: clocks, counters and budgets. */
@Contended
public class Basics {
  private static final AtomicInteger RUNS = new AtomicInteger();

  /** Tells this run from those before a detach. */
  public final int run = RUNS.incrementAndGet();

  public final Platform platform;
  public final Probes probes;
  public final Clock clock;
  public final Drops drops = new Drops();
  public final Catalog catalog = new Catalog(drops);
  public final Totals totals = new Totals();
  public final WalkBudget walks = new WalkBudget();

  private final AtomicLong lastId = new AtomicLong();

  protected Basics(Platform platform, Probes probes, Clock clock) {
    this.platform = platform;
    this.probes = probes;
    this.clock = clock;
  }

  /** Reserves {@code count} unique ids, and returns the first. */
  public final long reserveIds(int count) {
    return lastId.getAndAdd(count) + 1;
  }
}
