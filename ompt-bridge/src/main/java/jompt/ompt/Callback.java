package jompt.ompt;

/** Names one method of {@link Callbacks}: {@code ompt_callbacks_t}. Extensions start at 0x200. */
public enum Callback implements OmptConstant {
  /** {@link Callbacks#threadBegin}. */
  THREAD_BEGIN(1),
  /** {@link Callbacks#threadEnd}. */
  THREAD_END(2),
  /** {@link Callbacks#parallelBegin}. */
  PARALLEL_BEGIN(3),
  /** {@link Callbacks#parallelEnd}. */
  PARALLEL_END(4),
  /** {@link Callbacks#taskCreate}. */
  TASK_CREATE(5),
  /** {@link Callbacks#taskSchedule}. */
  TASK_SCHEDULE(6),
  /** {@link Callbacks#implicitTask}. */
  IMPLICIT_TASK(7),
  /** {@link Callbacks#controlTool}. */
  CONTROL_TOOL(11),
  /** {@link Callbacks#syncRegionWait}. */
  SYNC_REGION_WAIT(16),
  /** {@link Callbacks#mutexReleased}. */
  MUTEX_RELEASED(17),
  /** {@link Callbacks#dependences}. */
  DEPENDENCES(18),
  /** {@link Callbacks#taskDependence}. */
  TASK_DEPENDENCE(19),
  /** {@link Callbacks#work}. */
  WORK(20),
  /** {@link Callbacks#masked}. */
  MASKED(21),
  /** {@link Callbacks#syncRegion}. */
  SYNC_REGION(23),
  /** {@link Callbacks#lockInit}. */
  LOCK_INIT(24),
  /** {@link Callbacks#lockDestroy}. */
  LOCK_DESTROY(25),
  /** {@link Callbacks#mutexAcquire}. */
  MUTEX_ACQUIRE(26),
  /** {@link Callbacks#mutexAcquired}. */
  MUTEX_ACQUIRED(27),
  /** {@link Callbacks#nestLock}. */
  NEST_LOCK(28),
  /** {@link Callbacks#cancel}. */
  CANCEL(30),
  /** {@link Callbacks#dispatch}. */
  DISPATCH(32),
  /** {@link Callbacks#poolBegin}. */
  POOL_BEGIN(0x200),
  /** {@link Callbacks#poolEnd}. */
  POOL_END(0x201),
  /** {@link Callbacks#waiting}. */
  WAIT(0x202),
  /** {@link Callbacks#taskFailed}. */
  TASK_FAILED(0x203),
  /** {@link Callbacks#resultRead}. */
  RESULT_READ(0x204),
  /** {@link Callbacks#barrierArrive}. */
  BARRIER_ARRIVE(0x205),
  /** {@link Callbacks#barrierRegister}. */
  BARRIER_REGISTER(0x206),
  /** {@link Callbacks#completerCount}. */
  COMPLETER_COUNT(0x207),
  /** {@link Callbacks#lockNesting}. */
  LOCK_NESTING(0x208),
  /** {@link Callbacks#resourceTaken}. */
  RESOURCE_TAKEN(0x209),
  /** {@link Callbacks#resourceReturned}. */
  RESOURCE_RETURNED(0x20a),
  /** {@link Callbacks#threadStart}. */
  THREAD_START(0x20b),
  /** {@link Callbacks#handOff}. */
  HAND_OFF(0x20c),
  /** {@link Callbacks#streamSize}. */
  STREAM_SIZE(0x20d);

  private final int value;

  Callback(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
