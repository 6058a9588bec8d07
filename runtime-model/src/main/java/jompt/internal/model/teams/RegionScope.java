package jompt.internal.model.teams;

import jompt.internal.model.Model;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Region;

/** A region on its caller's stack, from {@code parallel_begin} to {@code parallel_end}. */
public final class RegionScope extends Scope {
  private final RegionRecord opened;
  private long startNanos;

  RegionScope(ThreadRecord thread, RegionRecord opened) {
    super(thread);
    this.opened = opened;
  }

  @Override
  protected void begin() {
    thread.callbacks.parallelBegin(thread, task, opened);
    opened.markOpen();
    startNanos = thread.clock.now();
  }

  @Override
  protected void end() {
    Model model = thread.model;
    long now = thread.clock.now();
    opened.markEnded(thread, now);
    if (model.counts && opened.kind() != Region.Kind.BARRIER && !model.stopped) {
      Series series = model.catalog.get(Series.Kind.REGION, null, "", opened.site());
      thread.ledger().cell(series).addTimed(Layout.TIME, now - startNanos);
    }
    model.callbacks.parallelEnd(thread, task, opened);
  }

  @Override
  public boolean isRuntime() {
    return true;
  }
}
