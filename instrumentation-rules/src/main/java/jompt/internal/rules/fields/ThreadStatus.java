package jompt.internal.rules.fields;

/** The bits of {@link JdkThreads#statusOf}, which are those of JVMTI. */
public final class ThreadStatus {
  public static final int ALIVE = 0x1;
  public static final int TERMINATED = 0x2;
  public static final int WITH_TIMEOUT = 0x20;
  public static final int SLEEPING = 0x40;
  public static final int IN_OBJECT_WAIT = 0x100;
  public static final int PARKED = 0x200;
  public static final int BLOCKED_ON_MONITOR = 0x400;

  private ThreadStatus() {}
}
