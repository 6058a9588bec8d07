package jompt.ompt.waits;

/**
 * How busy a pool is.
 *
 * @param id the same in every answer
 * @param name as in {@link jompt.ompt.Pool#name}, or what its threads are called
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
    String name,
    int workers,
    int busy,
    long queued,
    long progress,
    boolean isShutDown,
    boolean keepsJvmAlive) {}
