package jompt.ompt;

/** {@code ompt_sync_region_t}. */
public enum SyncKind implements OmptConstant {
  /** A {@code CyclicBarrier} or a {@code Phaser}. */
  BARRIER_EXPLICIT(3),
  /** {@code join} or {@code get}. */
  TASKWAIT(5),
  /** {@code ForkJoinTask.invokeAll}, {@code awaitTermination} and their like. */
  TASKGROUP(6),
  /** The join barrier at the end of a region. */
  BARRIER_IMPLICIT_PARALLEL(9);

  private final int value;

  SyncKind(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
