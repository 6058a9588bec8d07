package jompt.internal.agent.cli.top;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import jompt.internal.agent.control.Overview.Row;
import jompt.internal.agent.control.Overview.Section;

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

  List<Row> rowsOf(Section table) {
    Comparator<Row> order =
        Comparator.comparingDouble(
            row ->
                switch (this) {
                  case WAITING -> -row.waiting();
                  case ACTIVITY -> -row.activity();
                  case QUEUE -> -row.queue();
                  case NAME -> 0;
                });
    return table.rows().stream().sorted(order.thenComparing(row -> row.cells().get(0))).toList();
  }
}
