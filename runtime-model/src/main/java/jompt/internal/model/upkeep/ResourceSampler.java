package jompt.internal.model.upkeep;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Ledger;
import jompt.internal.model.counters.Series;
import jompt.internal.model.resources.Hold;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.model.resources.ResourceWait;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** Shares the waiting for each resource among those who hold its units at that moment. */
final class ResourceSampler {
  /** A hold that got no walk is looked into once it is this old. */
  private static final long LONG_HOLD_NANOS = 100_000_000;

  private static final List<Site> NOT_KNOWN = List.of(Site.UNKNOWN);

  private final Model model;
  private final Ledger ledger;

  ResourceSampler(Model model, Ledger ledger) {
    this.model = model;
    this.ledger = ledger;
  }

  /** Takes each of these threads to have done for {@code nanos} what it does now. */
  void sample(List<ThreadRecord> threads, long nanos) {
    Map<ResourceRecord, Long> waited = new HashMap<>();
    for (ThreadRecord thread : threads) {
      ResourceRecord resource = thread.top() instanceof ResourceWait wait ? wait.blockedOn() : null;
      if (resource != null) {
        waited.merge(resource, nanos, Long::sum);
      }
    }
    waited.forEach(this::share);
  }

  private void share(ResourceRecord resource, long nanos) {
    Series series = resource.seriesIfNamed();
    List<Hold> holds = resource.holds();
    long units = holds.stream().mapToLong(Hold::units).sum();
    for (Hold hold : holds) {
      if (series != null) {
        ledger.cell(siteOf(hold, resource, series)).counts[Layout.NANOS] +=
            nanos * hold.units() / units;
      }
    }
  }

  private Series siteOf(Hold hold, ResourceRecord resource, Series series) {
    Series site = hold.site;
    if (site == null) {
      site =
          model.clock.coarse() - hold.since < LONG_HOLD_NANOS
              ? resource.lastTaker
              : trace(hold, series);
    }
    return site != null ? site : model.catalog.get(Series.Kind.HOLDER, series, "", NOT_KNOWN);
  }

  /** A taker that has taken nothing since, and is in no pool's loop, is still where it uses it. */
  private @Nullable Series trace(Hold hold, Series series) {
    ThreadRecord taker = model.threads.read(hold.threadId);
    if (taker != null
        && taker.lastHold == hold
        && taker.top().state != ThreadState.IDLE
        && model.probes.mayReadStack(true)) {
      List<Site> frames = Stacks.fromApplication(model.probes.stackOf(taker.thread));
      if (!frames.isEmpty()) {
        hold.site = model.catalog.get(Series.Kind.HOLDER, series, "", frames);
      }
    }
    return hold.site;
  }
}
