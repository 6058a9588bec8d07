package jompt.internal.model.tasks;

import jompt.internal.model.counters.Layout;

/** How a task ended. */
public enum Outcome {
  COMPLETED(Layout.COMPLETED),
  FAILED(Layout.FAILED),
  CANCELLED(Layout.CANCELLED),
  REJECTED(Layout.REJECTED);

  final int counter;

  Outcome(int counter) {
    this.counter = counter;
  }
}
