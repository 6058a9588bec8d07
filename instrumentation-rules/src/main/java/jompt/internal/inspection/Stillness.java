package jompt.internal.inspection;

import jompt.internal.rules.fields.JdkThreads;

/**
 * Tells for how long a JVM has been exactly as it is, so that a look need not be repeated.
 *
 * <p>Whatever a thread changes takes CPU time, whether or not a hook sees it, and a virtual thread
 * uses its carrier's. So one sum of the threads' CPU times stands for all that a look would read.
 * The model must agree, which covers a coarse CPU clock and spares a busy JVM the sum.
 */
final class Stillness {
  private static final long MIN_NANOS_IN_THE_MODEL = 1_000_000_000L;

  /** From here on the tools that sample look only every five seconds, and may share one sum. */
  private static final long NANOS_UNTIL_SHARED = 10_000_000_000L;

  private static final long MAX_AGE_OF_A_SHARED_SUM = 6_000_000_000L;

  private final JvmThreads threads;
  private final ModelFacts model;
  private boolean isStill;
  private long lastSum;
  private long summedAt;
  private long since;

  Stillness(JvmThreads threads, ModelFacts model) {
    this.threads = threads;
    this.model = model;
  }

  /** Returns for how long the calls of this method have found nothing changed. */
  synchronized long nanos() {
    Management management = threads.management();
    long nanosInModel = model.stillNanos();
    if (management == null || nanosInModel < MIN_NANOS_IN_THE_MODEL) {
      return 0;
    }
    long sum = 0;
    for (Thread thread : threads.platform()) {
      if (JvmThreads.isCarrier(thread) || !JvmThreads.isInfrastructure(thread)) {
        long cpuNanos = management.cpuNanosOf(JdkThreads.idOf(thread));
        if (cpuNanos < 0) {
          return 0;
        }
        sum += cpuNanos;
      }
    }
    long now = System.nanoTime();
    if (!isStill || sum != lastSum) {
      isStill = true;
      lastSum = sum;
      since = now;
    }
    summedAt = now;
    return Math.min(nanosInModel, now - since);
  }

  /** Does the same for a mere sample, which may learn a few seconds late of what no hook sees. */
  synchronized long nanosForSample() {
    long now = System.nanoTime();
    long nanos = Math.min(model.stillNanos(), now - since);
    return isStill && nanos >= NANOS_UNTIL_SHARED && now - summedAt < MAX_AGE_OF_A_SHARED_SUM
        ? nanos
        : nanos();
  }

  /**
   * Starts the count anew, because a look has met something that can change while no thread runs.
   */
  synchronized void end() {
    isStill = false;
  }
}
