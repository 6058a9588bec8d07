package jompt.internal.model.counters;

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
      table = new Cell[2 * table.length];
      for (Cell old : cells) {
        if (old != null) {
          insert(table, old);
        }
      }
    }
    insert(table, cell);
    size++;
    cells = table;
    return cell;
  }

  private static void insert(@Nullable Cell[] table, Cell cell) {
    int slot = cell.series.index;
    while (table[slot & (table.length - 1)] != null) {
      slot++;
    }
    table[slot & (table.length - 1)] = cell;
  }
}
