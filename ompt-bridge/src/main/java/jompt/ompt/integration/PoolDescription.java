package jompt.ompt.integration;

import jompt.ompt.Experimental;
import org.jspecify.annotations.Nullable;

/**
 * Where a pool's tasks come and go, and how to read its size. At each place, the pool is {@code
 * this} unless {@link Place#on} says otherwise.
 */
@Experimental
public final class PoolDescription {
  private final Library library;
  private final String type;

  PoolDescription(Library library, String type) {
    this.library = library;
    this.type = type;
    say(Statement.Role.POOL, null, "");
  }

  /** A task is handed to the pool here. It is rejected if this throws. */
  public PoolDescription submits(Place place) {
    return at(Statement.Role.SUBMITS, place);
  }

  /** A worker runs a submitted task here. */
  public PoolDescription runs(Place place) {
    return at(Statement.Role.RUNS, place);
  }

  /**
   * A worker runs a task here that was handed straight to it, and not submitted. Other threads that
   * come here are ignored.
   */
  public PoolDescription runsDirectly(Place place) {
    return at(Statement.Role.RUNS_DIRECTLY, place);
  }

  /**
   * A worker waits for its next task here, and returns it. This also shows the runs of a worker
   * that was in its loop before the agent came.
   */
  public PoolDescription fetches(Place place) {
    return at(Statement.Role.FETCHES, place);
  }

  /**
   * A worker is about to run a task here. It shows the run of one that was already fetching when
   * the agent came.
   */
  public PoolDescription begins(Place place) {
    return at(Statement.Role.BEGINS, place);
  }

  /** The thread that comes here is one of the pool's workers, as is any that runs or fetches. */
  public PoolDescription joins(Place place) {
    return at(Statement.Role.JOINS, place);
  }

  /** A worker leaves its loop here. A task that it has fetched and not finished has thrown. */
  public PoolDescription leaves(Place place) {
    return at(Statement.Role.LEAVES, place);
  }

  /** A submitted task is refused here. */
  public PoolDescription rejects(Place place) {
    return at(Statement.Role.REJECTS, place);
  }

  /** A task, or an {@code ArrayList} of them, leaves the queue here and will not run. */
  public PoolDescription cancels(Place place) {
    return at(Statement.Role.CANCELS, place);
  }

  /** The pool has terminated for good here. */
  public PoolDescription ends(Place place) {
    return at(Statement.Role.ENDS, place);
  }

  /**
   * A worker's loop is one of these methods, and {@link Place#on} leads from its object to the
   * pool. It lets the doctor find the pool when no agent was watching.
   */
  public PoolDescription loopsIn(Place place) {
    return at(Statement.Role.LOOPS, place);
  }

  /**
   * Tasks of these classes, where they exist, and of those nested in them, are the pool's own
   * signals and are not counted.
   */
  public PoolDescription ownTasks(String... types) {
    for (String each : types) {
      say(Statement.Role.OWN_TASKS, null, each);
    }
    return this;
  }

  /** The pool has no threads. It borrows those of another pool of this library. */
  public PoolDescription borrowsThreads() {
    return say(Statement.Role.BORROWS_THREADS, null, "");
  }

  /** How many workers it has. By default, those that have been seen. */
  public PoolDescription size(Figure size) {
    return say(Statement.Role.SIZE, size, "");
  }

  /** How many workers it may have, and the name of the setting that says so. */
  public PoolDescription limit(Figure limit, String setting) {
    return say(Statement.Role.LIMIT, limit, setting);
  }

  /** The path to its queue, if that is one of the JDK's or extends one. */
  public PoolDescription queue(String path) {
    return say(Statement.Role.QUEUE, null, path);
  }

  /** How many tasks wait. By default, those that were submitted and have not begun. */
  public PoolDescription queueLength(Figure length) {
    return say(Statement.Role.QUEUE_LENGTH, length, "");
  }

  /** How many tasks may wait. {@link Integer#MAX_VALUE} means any number. */
  public PoolDescription queueCapacity(Figure capacity) {
    return say(Statement.Role.QUEUE_CAPACITY, capacity, "");
  }

  /** A figure that is above zero once the pool takes no more tasks. */
  public PoolDescription shutDown(Figure flag) {
    return say(Statement.Role.SHUT_DOWN, flag, "");
  }

  /** Names the pool after the string at a path. By default it is named after its threads. */
  public PoolDescription namedBy(String path) {
    return say(Statement.Role.NAMED_BY, null, path);
  }

  /**
   * Gives a name to the pools for which a figure is above zero. The first name that applies is
   * taken.
   */
  public PoolDescription namedIf(Figure condition, String name) {
    return say(Statement.Role.NAMED_IF, condition, name);
  }

  private PoolDescription at(Statement.Role role, Place place) {
    library.add(role, type, place);
    return this;
  }

  private PoolDescription say(Statement.Role role, @Nullable Figure figure, String text) {
    library.add(new Statement(role, type, null, figure, text));
    return this;
  }
}
