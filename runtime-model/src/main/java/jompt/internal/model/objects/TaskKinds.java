package jompt.internal.model.objects;

import java.lang.reflect.Method;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.base.Basics;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.tables.WeakTable;
import jompt.ompt.Site;

/** The classes of the functions that have been submitted, and their counters. */
public final class TaskKinds {
  private final Basics basics;
  private final WeakTable<TaskKind> kinds = new WeakTable<>(1 << 10, 1 << 13);
  private final TaskKind other = new TaskKind(Runnable.class);

  public TaskKinds(Basics basics) {
    this.basics = basics;
  }

  public TaskKind of(ObjectUser thread, Object function) {
    TaskKind kind = thread.lastKind;
    Object key = function instanceof Method ? function : function.getClass();
    if (kind == null || !kind.refersTo(key)) {
      kind = of(key);
      thread.lastKind = kind;
    }
    return kind;
  }

  @DontInline
  private TaskKind of(Object key) {
    TaskKind kind = kinds.find(key);
    if (kind == null) {
      kind =
          kinds.putIfAbsent(
              key,
              key instanceof Method method ? new TaskKind(method) : new TaskKind((Class<?>) key));
    }
    if (kind == null) {
      basics.drops.add(Drops.Kind.SERIES);
      return other;
    }
    return kind;
  }

  /** Returns a thread's cell for a kind of task in a watched pool. */
  public Cell cell(ObjectUser thread, TaskKind kind, PoolRecord pool) {
    return thread.ledger().cell(kind.seriesIn(basics.catalog, pool.group()));
  }

  /** The same for a task whose own site is known. A library's classes are told apart by that. */
  @SuppressWarnings("ReferenceEquality") // A task with no site of its own has the kind's.
  public Cell cell(ObjectUser thread, TaskKind kind, PoolRecord pool, Site site) {
    return kind.servesManySites() && site != kind.site()
        ? thread.ledger().cell(kind.seriesAt(basics.catalog, pool.group(), site))
        : cell(thread, kind, pool);
  }

  public void sweep() {
    kinds.sweep();
  }
}
