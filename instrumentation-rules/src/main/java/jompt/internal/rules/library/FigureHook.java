package jompt.internal.rules.library;

import jompt.internal.model.counters.Drops;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.library.paths.RememberedGauge;
import org.jspecify.annotations.Nullable;

/**
 * Notes the integer that a method has returned, as a figure of a pool or resource. With no subject,
 * that is the resource whose unit is being taken.
 */
public final class FigureHook extends LibraryHook {
  private final RememberedGauge gauge;

  public FigureHook(Plan plan, RememberedGauge gauge) {
    super(plan);
    this.gauge = gauge;
  }

  @Override
  @Nullable Object begin(
      ThreadRecord thread, @Nullable Object subject, @Nullable Object item, long number) {
    Object owner = subject != null ? subject : LibraryNotes.of(thread).chosen;
    if (owner != null && !gauge.remember(owner, number)) {
      thread.model.drops.add(Drops.Kind.OBJECTS);
    }
    return null;
  }

  @Override
  void end(ThreadRecord thread, Object token, @Nullable Object item, @Nullable Throwable thrown) {}
}
