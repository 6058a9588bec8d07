package jompt.internal.model.counters;

import java.util.HashMap;
import java.util.Map;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one platform thread, which the virtual threads that it carries use too.
 *
 * <p>Only that thread writes, with plain stores. {@link Totals} reads without asking, and may see a
 * count late but never torn. When the thread ends, its ledger is added to the totals and dropped.
 */
public final class Ledger {
  private volatile @Nullable Cell[] cells = new Cell[8];
  private int size;
  volatile boolean closed;
  @Nullable Ledger olderNewcomer;

  Ledger() {}

  /** Returns this thread's cell of a series, making it on first use. */
  public Cell cell(Series series) {
    Cell cell = find(series.index);
    return cell != null ? cell : add(new Cell(series));
  }

  private @Nullable Cell find(int index) {
    @Nullable Cell[] table = cells;
    for (int slot = index; ; slot++) {
      Cell cell = table[slot & (table.length - 1)];
      if (cell == null || cell.series.index == index) {
        return cell;
      }
    }
  }

  /** Returns how many tasks have ended on this thread. Any thread may ask. */
  public long tasksRun() {
    long tasks = 0;
    for (Cell cell : cells) {
      if (cell != null && cell.series.kind == Series.Kind.TASKS) {
        tasks += Layout.countOf(cell.counts, Layout.RUN_TIME);
      }
    }
    return tasks;
  }

  /** Says that nothing more will be written. */
  public void close() {
    closed = true;
  }

  @Nullable Cell[] cells() {
    return cells;
  }

  @DontInline
  private Cell add(Cell cell) {
    @Nullable Cell[] table = cells;
    if (2 * (size + 1) > table.length) {
      table = rebuilt();
    }
    insert(table, cell);
    size++;
    cells = table;
    return cell;
  }

  /** Returns a table with room, in which the cells of expired series are added to their heirs'. */
  private @Nullable Cell[] rebuilt() {
    Map<Series, Cell> kept = new HashMap<>();
    for (Cell old : cells) {
      if (old != null && old.series.detail != Series.Shared.EXPIRED && old.series.heir == null) {
        kept.put(old.series, old);
      } else if (old != null) {
        // A new cell, because a reader may still be adding up the old ones.
        Cell heirs = kept.computeIfAbsent(old.series.current(), Cell::new);
        for (int i = 0; i < old.counts.length; i++) {
          heirs.counts[i] += old.counts[i];
        }
      }
    }
    size = kept.size();
    @Nullable Cell[] table = new Cell[Integer.highestOneBit(size + 1) * 4];
    for (Cell cell : kept.values()) {
      insert(table, cell);
    }
    return table;
  }

  private static void insert(@Nullable Cell[] table, Cell cell) {
    int slot = cell.series.index;
    while (table[slot & (table.length - 1)] != null) {
      slot++;
    }
    table[slot & (table.length - 1)] = cell;
  }
}
