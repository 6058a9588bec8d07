package jompt.internal.tools.history;

import java.util.List;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;

/**
 * What some figures in the history are about. Equal rows are one object there, which is how
 * intervals share their stacks and names.
 */
public sealed interface Row {
  /** Returns how many figures it has. */
  default int width() {
    return 1;
  }

  /** Returns whether its figures are the highest seen, and not sums. */
  default boolean isPeak() {
    return false;
  }

  /** Returns about how much heap it takes. */
  default int bytes() {
    return 160;
  }

  /** Returns a less detailed row that takes its figures when memory is short, or else itself. */
  default Row coarser() {
    return this;
  }

  /** A pool's time in each state, then its submitted and its stolen tasks. */
  record PoolTime(Identity pool, boolean isPool) implements Row {
    @Override
    public int width() {
      return Counters.STATES.size() + 2;
    }
  }

  /** How full a pool got: threads, busy threads, queued tasks, and its two limits. */
  record PoolPeak(Identity pool, boolean isPool) implements Row {
    @Override
    public int width() {
      return 5;
    }

    @Override
    public boolean isPeak() {
      return true;
    }
  }

  /** The four outcomes of some tasks, then the histograms of their queue and run times. */
  record Tasks(Identity pool, String site, Frames.Owner owner) implements Row {
    @Override
    public int width() {
      return 4 + 2 * Counters.HISTOGRAM;
    }

    @Override
    public Row coarser() {
      return new Tasks(pool, Identity.OTHER.label(), Frames.Owner.APPLICATION);
    }
  }

  /** The histogram of some regions' times. */
  record Regions(String site) implements Row {
    @Override
    public int width() {
      return Counters.HISTOGRAM;
    }
  }

  /** The kinds of thing that have their waiting counted. */
  enum Shape {
    LOCK,
    MONITOR,
    BARRIER,
    RESOURCE
  }

  /** The histogram of the waits for a lock, barrier or resource, then a barrier's phases. */
  record WaitsFor(Shape shape, Identity identity, String kind) implements Row {
    @Override
    public int width() {
      return Counters.HISTOGRAM + 1;
    }
  }

  /** How full a lock or resource got: waiting threads, units in use, and capacity. */
  record WaitPeak(WaitsFor subject) implements Row {
    @Override
    public int width() {
      return 3;
    }

    @Override
    public boolean isPeak() {
      return true;
    }
  }

  /** The waiting that was spent at one place, or that is blamed on it. */
  record Blame(WaitsFor subject, boolean isHolder, List<Site> frames) implements Row {
    @Override
    public int bytes() {
      return 240;
    }

    @Override
    public Row coarser() {
      return new Blame(
          subject, isHolder, List.of(frames.size() > 1 ? frames.get(0) : Site.ofClass("other")));
    }
  }

  /** The waiting at a barrier that is blamed on one thread. */
  record Straggler(WaitsFor subject, String thread) implements Row {
    @Override
    public Row coarser() {
      return new Straggler(subject, "other");
    }
  }

  /**
   * The time that samples give to one stack, then how many they were.
   *
   * @param leaf the frames of the JDK and of libraries above the application's, innermost first
   * @param frames from the application's frame outwards
   */
  record Sampled(Identity group, ThreadState state, List<Site> leaf, List<Site> frames)
      implements Row {
    /** Stands for the callers of a stack that was cut short. */
    public static final Site LEFT_OUT = Site.ofClass("(callers left out)");

    @Override
    public int width() {
      return 2;
    }

    @Override
    public int bytes() {
      return 160 + 20 * (leaf.size() + frames.size());
    }

    @Override
    public Row coarser() {
      boolean isShort = leaf.isEmpty() && frames.size() <= 2;
      return new Sampled(
          group,
          state,
          List.of(),
          isShort || frames.isEmpty() ? List.of() : List.of(frames.get(0), LEFT_OUT));
    }
  }

  /**
   * The waiting that samples have followed along some hops to one end, then how many they were.
   *
   * @param hops from the first waiter on
   * @param end the threads that the last hop leads to
   * @param state what they were doing; {@code UNDEFINED} if the last hop's object was changing
   *     hands
   * @param address the socket's other end, or empty. It is the application's data.
   * @param frames theirs, from the application's outwards. Empty if no stack was read.
   */
  record Traced(List<Hop> hops, Identity end, ThreadState state, String address, List<Site> frames)
      implements Row {
    /** All the waiting whose cause is not known. */
    public static final Traced NOWHERE =
        new Traced(List.of(), Identity.OTHER, ThreadState.UNDEFINED, "", List.of());

    @Override
    public int width() {
      return 2;
    }

    @Override
    public int bytes() {
      return 200 + 60 * hops.size() + 20 * frames.size();
    }

    @Override
    public Row coarser() {
      return frames.size() > 1 || !address.isEmpty()
          ? new Traced(
              hops, end, state, "", List.copyOf(frames.subList(0, Math.min(1, frames.size()))))
          : NOWHERE;
    }
  }

  /** The time that samples give to one hop, at one site. */
  record HopTime(Hop hop, Site site) implements Row {
    @Override
    public Row coarser() {
      return new HopTime(hop, Site.UNKNOWN);
    }
  }

  /** The time that the samples of waits stand for. It falls short where some had to be left out. */
  record TracedTime() implements Row {}
}
