package jompt.internal.tools.profile.cpu;

/** The CPU time of platform threads, in nanoseconds. It may be read in a callback. */
public interface CpuClocks {
  /** The answer for a thread that has ended, or in a JVM that keeps no such time. */
  long UNKNOWN = -1;

  /** Knows no thread's time. */
  CpuClocks NONE =
      new CpuClocks() {
        @Override
        public long ofCurrentThread() {
          return UNKNOWN;
        }

        @Override
        public long of(long threadId) {
          return UNKNOWN;
        }
      };

  /** Returns the calling thread's. */
  long ofCurrentThread();

  /** Returns another thread's. */
  long of(long threadId);
}
