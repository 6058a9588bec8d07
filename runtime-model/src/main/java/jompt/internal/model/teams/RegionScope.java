package jompt.internal.model.teams;

import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;

/** A region on its caller's stack, from {@code parallel_begin} to {@code parallel_end}. */
public final class RegionScope extends Scope {
  /** A region this long can afford the walk that it did not get at its begin. */
  private static final long LONG_NANOS = 1_000_000;

  private final RegionRecord opened;
  private final boolean isSiteAGuess;
  private final boolean changesState;
  private long startNanos;

  RegionScope(ThreadRecord thread, RegionRecord opened, boolean isSiteAGuess) {
    super(thread);
    this.isSiteAGuess = isSiteAGuess;
    this.opened = opened;
    // Where no tool sees the region begin, one reading of the clock serves it and the state.
    changesState = !thread.model.tracksTasks && state == ThreadState.WORK_SERIAL;
    if (changesState) {
      state = ThreadState.WORK_PARALLEL;
    }
  }

  @Override
  protected void begin() {
    thread.callbacks.parallelBegin(thread, task, opened);
    opened.markOpen();
    startNanos = now();
  }

  @Override
  protected void end() {
    Model model = thread.model;
    long now = now();
    opened.markEnded(thread, now);
    if (model.counts && opened.kind() != Region.Kind.BARRIER && !model.stopped) {
      Site found =
          isSiteAGuess
                  && now - startNanos >= LONG_NANOS
                  && model.walks.allows(WalkBudget.Purpose.LONG_EVENT)
              ? Stacks.application()
              : null;
      Series series = LastRegion.of(thread).seriesAt(model, found != null ? found : opened.site());
      thread.ledger().cell(series).addTimed(Layout.TIME, now - startNanos);
    }
    model.callbacks.parallelEnd(thread, task, opened);
  }

  private long now() {
    return changesState ? thread.time.since() : thread.clock.now();
  }

  @Override
  public boolean isRuntime() {
    return true;
  }
}
