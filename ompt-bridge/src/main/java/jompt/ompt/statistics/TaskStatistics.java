package jompt.ompt.statistics;

import jompt.ompt.Frames;

/**
 * The submitted tasks of one pool and site that have ended.
 *
 * @param poolIdentity which pool
 * @param site where a task of this class was first submitted, or else the class
 * @param completed those that ran and returned
 * @param failed those that ran and threw, or completed their own future with an exception
 * @param cancelled those that were cancelled or removed
 * @param rejected those that the pool refused
 * @param queueTime from submission, or the end of a delay, to the start of each run
 * @param runTime of each run, less the submitted tasks that ran inside it
 * @param owner whose the tasks' class is: the application's, a library's, or the JDK's own
 */
public record TaskStatistics(
    Identity poolIdentity,
    String site,
    long completed,
    long failed,
    long cancelled,
    long rejected,
    Histogram queueTime,
    Histogram runTime,
    Frames.Owner owner) {
  /** Returns the pool's label. */
  public String pool() {
    return poolIdentity.label();
  }

  TaskStatistics minus(TaskStatistics earlier) {
    return new TaskStatistics(
        poolIdentity,
        site,
        Shares.minus(completed, earlier.completed),
        Shares.minus(failed, earlier.failed),
        Shares.minus(cancelled, earlier.cancelled),
        Shares.minus(rejected, earlier.rejected),
        queueTime.minus(earlier.queueTime),
        runTime.minus(earlier.runTime),
        owner);
  }
}
