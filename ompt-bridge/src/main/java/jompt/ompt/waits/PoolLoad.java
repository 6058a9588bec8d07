package jompt.ompt.waits;

import jompt.ompt.statistics.Identity;

/**
 * How busy a pool is.
 *
 * @param id the same in every answer
 * @param identity what it is called, and where it was created if the agent saw that
 * @param workers the threads that it has now
 * @param busy those of them that are inside a task
 * @param queued the tasks that could start now. Those whose delay has not ended are left out.
 * @param progress a count that rises by one for each task that the pool gets through. A {@code
 *     ForkJoinPool} counts a task when it leaves its queue, and leaves out those that a worker pops
 *     from its own.
 * @param isShutDown whether it has been told to shut down
 * @param keepsJvmAlive whether {@code main} has returned and only idle pools, this one among them,
 *     keep the JVM from exiting
 */
public record PoolLoad(
    long id,
    Identity identity,
    int workers,
    int busy,
    long queued,
    long progress,
    boolean isShutDown,
    boolean keepsJvmAlive) {
  /** Returns its label, as in {@link jompt.ompt.Pool#name}. */
  public String name() {
    return identity.label();
  }
}
