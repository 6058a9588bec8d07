package jompt.internal.model.inquiry;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Ledger;
import jompt.internal.model.counters.Series;
import jompt.internal.model.counters.Totals;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.threads.Model;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;

/** The virtual threads' scheduler as a pool. Its threads run no hooks, so it is only read. */
public final class Carriers {
  private static final Site LABEL = Site.ofClass("virtual thread scheduler");

  private Carriers() {}

  /** Bills the last {@code nanos} to what the carriers do now. */
  public static void sample(Model model, Ledger ledger, long nanos) {
    Object scheduler = model.pools.carriers;
    if (scheduler != null) {
      long[] counts = ledger.cell(seriesOf(model)).counts;
      for (PoolReader.Worker carrier : carriersOf(model, scheduler)) {
        counts[Layout.timeIn(stateOf(carrier))] += nanos;
      }
    }
  }

  /** Adds the gauges, and counts each turn that a virtual thread has on a carrier as a task. */
  static void read(Model model, Map<Series, long[]> counts, Gauges gauges) {
    Object scheduler = model.pools.carriers;
    if (scheduler == null) {
      return;
    }
    PoolReader reader = model.platform.readerOf(scheduler);
    Series series = seriesOf(model);
    long turns = Math.max(0, reader.progress(scheduler));
    Totals.countsOf(counts, series)[Layout.SUBMITTED] =
        turns + Math.max(0, reader.queued(scheduler));
    gauges.addPool(series, reader, scheduler);
    for (PoolReader.Worker carrier : carriersOf(model, scheduler)) {
      gauges.addThreads(series, stateOf(carrier), true, 1);
      turns -= carrier.isBusy() ? 1 : 0;
    }
    Series tasks =
        model.catalog.get(Series.Kind.TASKS, series, "", Site.ofClass("virtual threads"));
    tasks.owner = Frames.Owner.RUNTIME;
    Totals.countsOf(counts, tasks)[Layout.COMPLETED] = Math.max(0, turns);
  }

  private static List<PoolReader.Worker> carriersOf(Model model, Object scheduler) {
    return Objects.requireNonNullElse(
        model.platform.readerOf(scheduler).workers(scheduler), List.of());
  }

  /** A carrier works while it has a virtual thread, whatever that one does. */
  private static ThreadState stateOf(PoolReader.Worker carrier) {
    return carrier.isBusy() ? ThreadState.WORK_PARALLEL : ThreadState.IDLE;
  }

  private static Series seriesOf(Model model) {
    return model.catalog.get(Series.Kind.POOL, null, "carriers", LABEL);
  }
}
