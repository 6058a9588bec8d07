package jompt.internal.model.barriers;

import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/** One thread's latest arrival at one barrier. Only that thread writes it. */
public final class Arrival {
  final BarrierRecord barrier;
  @Nullable Series stragglerSeries;

  private final long threadId;
  private final String threadName;
  private int phase;
  private boolean deregistered;

  Arrival(BarrierRecord barrier, ThreadRecord thread) {
    this.barrier = barrier;
    this.threadId = thread.id;
    String name = thread.thread.getName();
    this.threadName = name.isEmpty() ? thread.group() : name;
  }

  void update(int arrivedIn, boolean deregisters) {
    phase = arrivedIn;
    deregistered = deregisters;
  }

  public long threadId() {
    return threadId;
  }

  public String threadName() {
    return threadName;
  }

  /** Returns the phase that the thread last arrived in. */
  public int phase() {
    return phase;
  }

  public boolean deregistered() {
    return deregistered;
  }
}
