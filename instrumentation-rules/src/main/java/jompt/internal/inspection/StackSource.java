package jompt.internal.inspection;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.BiPredicate;
import jompt.internal.probes.StackReader;

/**
 * Reads stacks for the inspector. Unasked it keeps to an allowance, which is counted and not timed,
 * so that a busy machine does not blind the doctor.
 */
final class StackSource {
  private static final int BATCH = 16;
  private static final int MANY_THREADS = 1_000;
  private static final long MICROS_PER_STACK = 100;
  private static final long MAX_SAVED_MICROS = 60_000;

  /** The allowance grows by a microsecond for this many nanoseconds: 0.05% of the time. */
  private static final long NANOS_PER_MICRO = 2_000_000;

  private final StackReader reader;
  private long savedMicros = MAX_SAVED_MICROS;
  private long savedAt = System.nanoTime();

  StackSource(Instrumentation instrumentation) {
    this.reader = new StackReader(instrumentation);
  }

  /** Returns whether each reading of stacks is a pause that is long enough to be felt. */
  boolean isDear(int threadsInJvm) {
    return reader.pausesAll() && threadsInJvm > MANY_THREADS;
  }

  /**
   * Shows a visitor each thread's stack, and returns false if the allowance or the visitor stopped
   * it.
   */
  boolean read(
      List<ThreadReading> readings,
      int threadsInJvm,
      Depth depth,
      BiPredicate<ThreadReading, List<StackTraceElement>> visitor) {
    for (int from = 0; from < readings.size(); from += BATCH) {
      List<ThreadReading> batch = readings.subList(from, Math.min(readings.size(), from + BATCH));
      if (!depth.isAsked()
          && reader.pausesAll()
          && !spend(threadsInJvm + MICROS_PER_STACK * batch.size())) {
        return false;
      }
      List<List<StackTraceElement>> stacks =
          reader.read(batch.stream().map(reading -> reading.thread).toList());
      for (int i = 0; i < batch.size(); i++) {
        if (!visitor.test(batch.get(i), stacks.get(i))) {
          return false;
        }
      }
    }
    return true;
  }

  private synchronized boolean spend(long micros) {
    long earned = (System.nanoTime() - savedAt) / NANOS_PER_MICRO;
    savedAt += earned * NANOS_PER_MICRO;
    savedMicros = Math.min(MAX_SAVED_MICROS, savedMicros + earned);
    if (savedMicros <= 0) {
      return false;
    }
    savedMicros -= micros;
    return true;
  }
}
