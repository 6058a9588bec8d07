package jompt.internal.agent.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jompt.internal.agent.control.Controlled.Running;
import jompt.internal.agent.control.Message.Tag;
import jompt.internal.agent.control.Overview.BarrierRow;
import jompt.internal.agent.control.Overview.LockRow;
import jompt.internal.agent.control.Overview.PoolRow;
import jompt.internal.agent.control.Overview.ThreadRow;
import jompt.internal.tools.findings.Culprits;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;

/** Gathers what {@code top} shows. */
final class Overviews {
  private static final int MAX_THREADS = 1_000;

  private Overviews() {}

  static Message of(Running running, String description) {
    Statistics statistics = running.ompt().statistics();
    List<ThreadSnapshot> threads = running.ompt().snapshot();
    Map<String, Long> finished = new HashMap<>();
    statistics
        .tasks()
        .forEach(
            tasks -> finished.merge(tasks.pool(), tasks.completed() + tasks.failed(), Long::sum));
    return new Overview(
            description,
            statistics.uptimeNanos(),
            threads.size(),
            statistics.pools().stream()
                .map(pool -> rowOf(pool, finished.getOrDefault(pool.name(), 0L)))
                .filter(pool -> pool.working() + pool.idle() + pool.waiting() + pool.queued() > 0)
                .toList(),
            lockRows(statistics.locks(), threads),
            statistics.barriers().stream().map(Overviews::rowOf).toList(),
            threads.stream()
                .sorted(
                    Comparator.comparing((ThreadSnapshot each) -> each.state() == ThreadState.IDLE)
                        .thenComparing(each -> each.thread().isVirtual())
                        .thenComparingLong(each -> -each.nanosInState()))
                .limit(MAX_THREADS)
                .map(Overviews::rowOf)
                .toList(),
            running.findings().findings())
        .toMessage();
  }

  static Message stackOf(Ompt ompt, long threadId) {
    Message reply = new Message();
    for (ThreadSnapshot each : ompt.snapshot()) {
      if (each.thread().id() == threadId) {
        reply.addEach(Tag.TEXT, ompt.logicalStack(each.thread().javaThread()));
      }
    }
    return reply;
  }

  private static PoolRow rowOf(PoolStatistics pool, long finished) {
    long working = 0;
    long waiting = 0;
    List<String> waits = new ArrayList<>();
    for (ThreadState state : ThreadState.values()) {
      int count = pool.threads().getOrDefault(state, 0);
      working += state.isWork() ? count : 0;
      if (state.isWait() && count > 0) {
        waiting += count;
        waits.add(count + " " + wordFor(state));
      }
    }
    long idle = pool.threads().getOrDefault(ThreadState.IDLE, 0);
    return new PoolRow(
        pool.name(), working, idle, waiting, String.join(", ", waits), pool.queued(), finished);
  }

  /** A lock whose first wait has not ended is in no statistics yet, but matters all the more. */
  private static List<LockRow> lockRows(List<LockStatistics> locks, List<ThreadSnapshot> threads) {
    Map<String, Long> waiting = new HashMap<>();
    for (ThreadSnapshot thread : threads) {
      WaitId lock = thread.waitId();
      if (thread.state() == ThreadState.WAIT_LOCK && lock != null) {
        waiting.merge(lock.name(), 1L, Long::sum);
      }
    }
    List<LockRow> rows = new ArrayList<>();
    for (LockStatistics lock : locks) {
      String holder =
          Culprits.of(lock.holders()).stream()
              .findFirst()
              .map(culprit -> culprit.site().toString())
              .orElse("");
      long now = waiting.getOrDefault(lock.name(), 0L);
      waiting.remove(lock.name());
      rows.add(
          new LockRow(
              lock.name(), now, lock.waitTime().count(), lock.waitTime().sumNanos(), holder));
    }
    waiting.forEach((name, now) -> rows.add(new LockRow(name, now, 0, 0, "")));
    return rows;
  }

  private static BarrierRow rowOf(BarrierStatistics barrier) {
    long total = barrier.stragglerNanos().values().stream().mapToLong(Long::longValue).sum();
    String straggler =
        barrier.stragglerNanos().entrySet().stream()
            .filter(share -> share.getValue() > 0)
            .max(Map.Entry.comparingByValue())
            .map(
                share ->
                    share.getKey() + " (" + Math.round(100.0 * share.getValue() / total) + "%)")
            .orElse("");
    return new BarrierRow(
        barrier.name(), barrier.phases(), barrier.waitTime().sumNanos(), straggler);
  }

  private static ThreadRow rowOf(ThreadSnapshot snapshot) {
    long id = snapshot.thread().id();
    String name = snapshot.thread().javaThread().getName();
    WaitId awaited = snapshot.waitId();
    boolean hasObject = snapshot.state().isWait() && snapshot.state() != ThreadState.WAIT_SLEEP;
    return new ThreadRow(
        id,
        name.isEmpty() ? "virtual-" + id : name,
        wordFor(snapshot.state()),
        snapshot.nanosInState(),
        hasObject && awaited != null ? awaited.name() : "");
  }

  /** Most people who run {@code top} have never heard of OMPT's names. */
  private static String wordFor(ThreadState state) {
    return switch (state) {
      case WORK_SERIAL, WORK_PARALLEL -> "working";
      case WAIT_BARRIER_EXPLICIT -> "barrier";
      case WAIT_TASKWAIT, WAIT_TASKGROUP, WAIT_BARRIER_IMPLICIT_PARALLEL -> "join";
      case WAIT_CRITICAL, WAIT_ATOMIC -> "monitor";
      default -> state.name().replace("WAIT_", "").toLowerCase(Locale.ROOT);
    };
  }
}
