package jompt.ompt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parallel region and its team. */
public interface Region {
  /** What opened a region. */
  enum Kind {
    /** {@code invoke} on a {@code ForkJoinPool} or a {@code ForkJoinTask}. */
    FORK_JOIN,
    /** A parallel stream. */
    STREAM,
    /** {@code invokeAll} or {@code invokeAny} on an executor. */
    EXECUTOR,
    /** Threads that meet at a {@code CyclicBarrier} or a {@code Phaser}. */
    BARRIER
  }

  /** Returns an id that nothing else has. */
  long id();

  /** Returns what opened the region. */
  Kind kind();

  /** Returns where the region was opened. */
  Site site();

  /** Returns the pool's parallelism, the barrier's parties, or 1 if the region is serialized. */
  int requestedSize();

  /** Returns whether the region is a team of one because no other thread can help. */
  boolean isSerialized();

  /** Returns who runs the region's root. */
  Invoker invoker();

  /** Returns the pool whose workers may join. A barrier team has none. */
  @Nullable Pool pool();

  /** Returns the application's frames that led here, innermost first and across threads. */
  List<Site> callers();
}
