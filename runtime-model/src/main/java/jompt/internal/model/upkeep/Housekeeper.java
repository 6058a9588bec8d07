package jompt.internal.model.upkeep;

import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jompt.internal.bridge.HeapBudget;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.inquiry.Accountant;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.ExplicitTask;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Submissions;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Callback;
import jompt.ompt.MutexKind;
import org.jspecify.annotations.Nullable;

/** The agent's thread: it ticks the coarse clock, samples blocked threads and forgets the dead. */
public final class Housekeeper implements Runnable {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final long SAMPLE_NANOS = 20_000_000;

  /** Once no thread has been seen to run for a while, samples get rarer until one is. */
  private static final long IDLE_SAMPLE_NANOS = 100_000_000;

  private static final long NANOS_UNTIL_IDLE = 5 * SECOND_NANOS;

  /** Rarer again once no thread has moved at all. Waking up is then most of the agent's cost. */
  private static final long STILL_SAMPLE_NANOS = 300_000_000;

  private static final long NANOS_UNTIL_STILL = 20 * SECOND_NANOS;
  private static final long NANOS_BETWEEN_EXPIRIES = 60 * SECOND_NANOS;

  private final Model model;
  private final Accountant accountant;
  private final Consumer<String> printer;

  /** Cleared by the next garbage collection, after which the tables are worth sweeping. */
  private WeakReference<Object> canary = new WeakReference<>(new Object());

  private @Nullable ThreadSampler sampler;
  private long nextExpiry = NANOS_BETWEEN_EXPIRIES;
  private long earliestExpiry;
  private long lastSample;
  private long nextSample;
  private long nextSweep;
  private long nextSecond;
  private boolean toldOfFault;
  private volatile boolean stopping;

  public Housekeeper(Model model, Accountant accountant, Consumer<String> printer) {
    this.model = model;
    this.accountant = accountant;
    this.printer = printer;
  }

  /** Makes {@link #run} return once its thread is woken. */
  public void stop() {
    stopping = true;
  }

  @Override
  public void run() {
    lastSample = model.clock.now();
    while (!stopping) {
      try {
        round();
      } catch (OutOfMemoryError full) {
        // Each further try would cost the application a full collection.
        Running.hookFailed(full);
        LockSupport.parkNanos(SECOND_NANOS);
      } catch (RuntimeException | Error fault) {
        Running.hookFailed(fault);
      }
      // An application may interrupt every thread that it finds, which must not make this one spin.
      Thread.interrupted();
      boolean quick = model.clock.startQuickTicksIfWanted();
      LockSupport.parkNanos(
          quick
              ? Clock.TICK_NANOS
              : Math.max(
                  Clock.TICK_NANOS,
                  Math.min(2 * STILL_SAMPLE_NANOS, nextSample - model.clock.now())));
    }
  }

  private void round() {
    model.clock.tick();
    long now = model.clock.coarse();
    if (now >= nextSample) {
      sample(now);
    }
    if (now >= nextSweep && canary.refersTo(null)) {
      canary = new WeakReference<>(new Object());
      HeapBudget.fitToHeap();
      model.fitToBudget();
      sweep();
      nextSweep = now + Math.max(SAMPLE_NANOS, 20 * (model.clock.now() - now));
    }
    if (now >= nextSecond) {
      nextSecond = now + SECOND_NANOS;
      model.clock.stopQuickTicksIfUnwanted();
      nameWorkerlessPools();
      expireIfDue(now);
      model.platform.decodeCopies();
      // A canary that has reached the old generation may outlive many collections.
      canary.clear();
    }
    printWarnings();
  }

  /** Prints what hooks and tools have left to say. Of the hooks' faults, only the first is told. */
  public void printWarnings() {
    Throwable fault = Running.takeFault();
    if (fault != null && !toldOfFault && !(fault instanceof VirtualMachineError)) {
      toldOfFault = true;
      model.tools.warnings().add("the agent met a fault, so some figures may be incomplete", fault);
    }
    model.tools.warnings().drainTo(printer);
  }

  private void sample(long now) {
    model.walks.refill(now);
    if (sampler == null) {
      sampler = new ThreadSampler(model, accountant);
    }
    if (sampler.trySample(now - lastSample)) {
      lastSample = now;
    }
    long beat =
        now - sampler.lastBusy() < NANOS_UNTIL_IDLE
            ? SAMPLE_NANOS
            : model.stillNanos < NANOS_UNTIL_STILL ? IDLE_SAMPLE_NANOS : STILL_SAMPLE_NANOS;
    // An uneven beat cannot fall into step with an application that sleeps regularly.
    nextSample = now + beat / 2 + ((now * 0x9E3779B97F4A7C15L) >>> 1) % beat;
  }

  private void expireIfDue(long now) {
    if (now >= earliestExpiry && (now >= nextExpiry || model.catalog.isShortOfRoom())) {
      accountant.tryExpire();
      nextExpiry = now + NANOS_BETWEEN_EXPIRIES;
      earliestExpiry = now + Math.min(NANOS_BETWEEN_EXPIRIES, 500 * (model.clock.now() - now));
    }
  }

  /** A pool whose tasks have found no worker from one second to the next goes by its site. */
  private void nameWorkerlessPools() {
    for (PoolRecord pool : model.pools.all()) {
      if (pool.staysWithoutWorker()) {
        pool.group();
      }
    }
  }

  private void sweep() {
    ThreadRecord self = model.threads.adopt(Thread.currentThread());
    if (self == null) {
      return;
    }
    model.taskKinds.sweep();
    model.orphans.sweep();
    for (Object submission : model.submissions.sweep()) {
      if (submission instanceof ExplicitTask task) {
        // The balance of such a pool counts it.
        if (task.pool() != null && task.pool().reader.exposesQueue()) {
          Submissions.abandon(self, task);
        } else {
          Submissions.discard(self, task, Outcome.CANCELLED);
        }
      }
    }
    for (PoolRecord pool : model.pools.sweep()) {
      Shutdown.endPool(self, pool);
    }
    for (ObjectRecord object : model.objects.sweep()) {
      MutexKind kind = object.announcedAs();
      if (kind != null && model.callbacks.wants(Callback.LOCK_DESTROY)) {
        self.begin();
        model.callbacks.lockDestroy(self, kind, object);
      }
    }
  }
}
