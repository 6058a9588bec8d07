package jompt.internal.agent.cli.top;

import java.util.Comparator;
import java.util.Locale;
import jompt.internal.agent.control.Overview.BarrierRow;
import jompt.internal.agent.control.Overview.LockRow;
import jompt.internal.agent.control.Overview.PoolRow;
import jompt.internal.agent.control.Overview.ThreadRow;

/** The order of the rows, in all tables at once. */
enum Sort {
  /** The most waiting first. */
  WAITING,
  /** The most work first. */
  ACTIVITY,
  /** The longest queue first. */
  QUEUE,
  NAME;

  Sort next() {
    return switch (this) {
      case WAITING -> ACTIVITY;
      case ACTIVITY -> QUEUE;
      case QUEUE -> NAME;
      case NAME -> WAITING;
    };
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  Comparator<PoolRow> pools(Rates rates) {
    Comparator<PoolRow> order =
        Comparator.comparingDouble(
            row ->
                switch (this) {
                  case WAITING -> -row.waiting();
                  case ACTIVITY -> -rates.tasks(row) - row.working();
                  case QUEUE -> -row.queued();
                  case NAME -> 0;
                });
    return order.thenComparing(PoolRow::name);
  }

  Comparator<LockRow> locks(Rates rates) {
    Comparator<LockRow> order =
        Comparator.comparingDouble(
            row ->
                switch (this) {
                  case WAITING -> -Math.max(rates.waiting(row), (double) row.waiting());
                  case ACTIVITY -> -rates.contentions(row);
                  case QUEUE -> -row.waiting();
                  case NAME -> 0;
                });
    return order
        .thenComparingLong(row -> this == NAME ? 0 : -row.waitNanos())
        .thenComparing(LockRow::name);
  }

  Comparator<BarrierRow> barriers(Rates rates) {
    Comparator<BarrierRow> order =
        Comparator.comparingDouble(
            row ->
                switch (this) {
                  case WAITING, QUEUE -> -row.waitNanos();
                  case ACTIVITY -> -rates.phases(row);
                  case NAME -> 0;
                });
    return order.thenComparing(BarrierRow::name);
  }

  Comparator<ThreadRow> threads() {
    Comparator<ThreadRow> order =
        Comparator.comparingLong(
            row -> {
              boolean works = row.state().equals("working");
              boolean waits = !works && !row.state().equals("idle");
              return switch (this) {
                case WAITING, QUEUE -> waits ? -1 - row.nanosInState() : works ? 0 : 1;
                case ACTIVITY -> works ? 0 : waits ? 1 : 2;
                case NAME -> 0;
              };
            });
    return order.thenComparing(ThreadRow::name);
  }
}
