package jompt.internal.model.counters;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Adds up all ledgers. Any thread may open one; the other methods need the reader's lock. */
public final class Totals {
  private final AtomicReference<@Nullable Ledger> newcomers = new AtomicReference<>();
  private final Map<Series, long[]> ofClosed = new HashMap<>();
  private final List<Ledger> open = new ArrayList<>();

  public Ledger openLedger() {
    Ledger ledger = new Ledger();
    do {
      ledger.olderNewcomer = newcomers.get();
    } while (!newcomers.compareAndSet(ledger.olderNewcomer, ledger));
    return ledger;
  }

  /** Keeps the counts of the ledgers that have closed, and lets go of the ledgers. */
  public void foldClosedLedgers() {
    Ledger newcomer = newcomers.getAndSet(null);
    while (newcomer != null) {
      open.add(newcomer);
      Ledger older = newcomer.olderNewcomer;
      newcomer.olderNewcomer = null;
      newcomer = older;
    }
    for (int i = open.size() - 1; i >= 0; i--) {
      if (open.get(i).closed) {
        addTo(ofClosed, open.get(i));
        Collections.swap(open, i, open.size() - 1);
        open.remove(open.size() - 1);
      }
    }
  }

  /** Returns each series' counts over all threads, in arrays that the caller may change. */
  public Map<Series, long[]> read() {
    foldClosedLedgers();
    Map<Series, long[]> sums = new HashMap<>();
    addAll(ofClosed, sums);
    for (Ledger ledger : open) {
      addTo(sums, ledger);
    }
    return sums;
  }

  /** Adds some counts to others. First it moves those of expired series to their heirs. */
  public static void addAll(Map<Series, long[]> counts, Map<Series, long[]> sums) {
    for (Series series : List.copyOf(counts.keySet())) {
      if (series.heir != null) {
        add(Objects.requireNonNull(counts.remove(series)), countsOf(counts, series));
      }
    }
    counts.forEach((series, own) -> add(own, countsOf(sums, series)));
  }

  private static void add(long[] counts, long[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += counts[i];
    }
  }

  /** Returns a series' counts in {@code sums}, which start at zero. */
  public static long[] countsOf(Map<Series, long[]> sums, Series series) {
    long[] counts = sums.get(series.current());
    if (counts == null) {
      counts = new long[series.kind.size];
      sums.put(series.current(), counts);
    }
    return counts;
  }

  private static void addTo(Map<Series, long[]> sums, Ledger ledger) {
    for (Cell cell : ledger.cells()) {
      if (cell != null) {
        add(cell.counts, countsOf(sums, cell.series));
      }
    }
  }
}
