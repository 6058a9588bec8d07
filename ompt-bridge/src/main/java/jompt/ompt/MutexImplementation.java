package jompt.ompt;

/** How a mutex is held: the {@code impl} of {@code ompt_callback_mutex_acquire}. */
public enum MutexImplementation implements OmptConstant {
  /** By one thread at a time. */
  EXCLUSIVE(1),
  /** As a read lock. */
  SHARED(2);

  private final int value;

  MutexImplementation(int value) {
    this.value = value;
  }

  @Override
  public int value() {
    return value;
  }
}
