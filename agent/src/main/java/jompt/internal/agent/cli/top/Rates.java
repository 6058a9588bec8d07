package jompt.internal.agent.cli.top;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import jompt.internal.agent.control.Overview;
import jompt.internal.agent.control.Overview.BarrierRow;
import jompt.internal.agent.control.Overview.LockRow;
import jompt.internal.agent.control.Overview.PoolRow;

/** Two overviews, and what happened per second between them. */
record Rates(Overview before, Overview now) {
  double tasks(PoolRow row) {
    return perSecond(row, before.pools(), PoolRow::name, PoolRow::finished);
  }

  double contentions(LockRow row) {
    return perSecond(row, before.locks(), LockRow::name, LockRow::contended);
  }

  /** Returns the seconds of waiting per second: how many threads wait on average. */
  double waiting(LockRow row) {
    return perSecond(row, before.locks(), LockRow::name, LockRow::waitNanos) / 1e9;
  }

  double phases(BarrierRow row) {
    return perSecond(row, before.barriers(), BarrierRow::name, BarrierRow::phases);
  }

  private <R> double perSecond(
      R row, List<R> earlier, Function<R, String> name, ToLongFunction<R> total) {
    long then =
        earlier.stream()
            .filter(each -> name.apply(each).equals(name.apply(row)))
            .mapToLong(total)
            .sum();
    long nanos = now.uptimeNanos() - before.uptimeNanos();
    return nanos <= 0 ? 0 : Math.max(0, total.applyAsLong(row) - then) * 1e9 / nanos;
  }
}
