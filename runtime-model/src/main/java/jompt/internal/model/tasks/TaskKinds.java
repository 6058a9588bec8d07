package jompt.internal.model.tasks;

import java.lang.reflect.Method;
import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.Model;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tables.WeakTable;
import jompt.internal.model.threads.ThreadRecord;

/** The classes of the functions that have been submitted, and their counters. */
public final class TaskKinds {
  private final Model model;
  private final WeakTable<TaskKind> kinds = new WeakTable<>(1 << 10, 1 << 13);
  private final TaskKind other = new TaskKind(Runnable.class);

  public TaskKinds(Model model) {
    this.model = model;
  }

  TaskKind of(ThreadRecord thread, Object function) {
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
      model.drops.add(Drops.Kind.SERIES);
      return other;
    }
    return kind;
  }

  /** Returns a thread's cell for a kind of task in a watched pool. */
  Cell cell(ThreadRecord thread, TaskKind kind, PoolRecord pool) {
    return thread.ledger().cell(kind.seriesIn(model.catalog, pool.group()));
  }

  /** Returns a thread's cell for a submitted task. A library's classes are told apart by site. */
  Cell cell(ThreadRecord thread, TaskRecord task) {
    TaskKind kind = Objects.requireNonNull(task.kind);
    PoolRecord pool = Objects.requireNonNull(task.pool());
    return kind.servesManySites() && task.site() != kind.site()
        ? thread.ledger().cell(kind.seriesAt(model.catalog, pool.group(), task.site()))
        : cell(thread, kind, pool);
  }

  public void sweep() {
    kinds.sweep();
  }
}
