package jompt.internal.agent.control;

import java.util.List;
import jompt.internal.agent.control.Message.Tag;
import jompt.ompt.findings.Finding;

/** What one frame of {@code top} shows. Counts and times are totals since the agent started. */
public record Overview(
    String description,
    long uptimeNanos,
    int threadCount,
    List<PoolRow> pools,
    List<LockRow> locks,
    List<BarrierRow> barriers,
    List<ThreadRow> threads,
    List<Finding> findings) {

  /** A pool or a group of threads. {@code waits} says in words what the waiting ones wait for. */
  public record PoolRow(
      String name,
      long working,
      long idle,
      long waiting,
      String waits,
      long queued,
      long finished) {}

  /** The locks of one name. {@code holder} is the site that is most to blame. */
  public record LockRow(String name, long waiting, long contended, long waitNanos, String holder) {}

  /** The barriers of one name. {@code straggler} is the thread that is most to blame. */
  public record BarrierRow(String name, long phases, long waitNanos, String straggler) {}

  /** One thread. */
  public record ThreadRow(long id, String name, String state, long nanosInState, String awaited) {}

  Message toMessage() {
    Message message = new Message().add(Tag.SUMMARY, description, uptimeNanos, threadCount);
    for (PoolRow row : pools) {
      message.add(
          Tag.POOL,
          row.name,
          row.working,
          row.idle,
          row.waiting,
          row.waits,
          row.queued,
          row.finished);
    }
    for (LockRow row : locks) {
      message.add(Tag.LOCK, row.name, row.waiting, row.contended, row.waitNanos, row.holder);
    }
    for (BarrierRow row : barriers) {
      message.add(Tag.BARRIER, row.name, row.phases, row.waitNanos, row.straggler);
    }
    for (ThreadRow row : threads) {
      message.add(Tag.THREAD, row.id, row.name, row.state, row.nanosInState, row.awaited);
    }
    return message.addActive(findings);
  }

  /** Reads the agent's reply. */
  public static Overview from(Message message) {
    List<String> summary = message.rows(Tag.SUMMARY).get(0);
    return new Overview(
        summary.get(0),
        at(summary, 1),
        (int) at(summary, 2),
        message.rows(Tag.POOL).stream().map(Overview::pool).toList(),
        message.rows(Tag.LOCK).stream()
            .map(row -> new LockRow(row.get(0), at(row, 1), at(row, 2), at(row, 3), row.get(4)))
            .toList(),
        message.rows(Tag.BARRIER).stream()
            .map(row -> new BarrierRow(row.get(0), at(row, 1), at(row, 2), row.get(3)))
            .toList(),
        message.rows(Tag.THREAD).stream()
            .map(row -> new ThreadRow(at(row, 0), row.get(1), row.get(2), at(row, 3), row.get(4)))
            .toList(),
        message.findings());
  }

  private static PoolRow pool(List<String> row) {
    return new PoolRow(
        row.get(0), at(row, 1), at(row, 2), at(row, 3), row.get(4), at(row, 5), at(row, 6));
  }

  private static long at(List<String> row, int index) {
    return Long.parseLong(row.get(index));
  }
}
