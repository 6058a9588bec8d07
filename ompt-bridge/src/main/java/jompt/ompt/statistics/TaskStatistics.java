package jompt.ompt.statistics;

/**
 * The submitted tasks of one pool and site that have ended.
 *
 * @param pool the pool's name
 * @param site where a task of this class was first submitted, or else the class
 * @param completed those that ran and returned
 * @param failed those that ran and threw
 * @param cancelled those that were cancelled or removed
 * @param rejected those that the pool refused
 * @param queueTime from submission, or the end of a delay, to the start of each run
 * @param runTime of each run, less the submitted tasks that ran inside it
 */
public record TaskStatistics(
    String pool,
    String site,
    long completed,
    long failed,
    long cancelled,
    long rejected,
    Histogram queueTime,
    Histogram runTime) {}
