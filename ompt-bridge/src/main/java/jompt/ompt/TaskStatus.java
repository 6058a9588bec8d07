package jompt.ompt;

/** What became of the task that a thread switches away from: {@code ompt_task_status_t}. */
public enum TaskStatus implements OmptConstant {
  /** Its run returned or threw. */
  COMPLETE(1),
  /** It was cancelled, while it ran or before. */
  CANCEL(3),
  /** It is suspended beneath the next task. */
  SWITCH(7);

  private final int value;

  TaskStatus(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
