package jompt.internal.model.upkeep;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jompt.internal.model.Model;
import jompt.internal.model.Running;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.inquiry.Accountant;
import jompt.internal.model.objects.ObjectRecord;
import jompt.internal.model.objects.ObjectTable;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Submissions;
import jompt.internal.model.tasks.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Callback;
import jompt.ompt.MutexKind;

/** The agent's thread: it ticks the coarse clock, samples blocked threads and forgets the dead. */
public final class Housekeeper implements Runnable {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final long SAMPLE_NANOS = 20_000_000;

  /** Sampling takes at most one part in this many of one core, however many threads there are. */
  private static final int SAMPLING_COST_RATIO = 200;

  private final Model model;
  private final Accountant accountant;
  private final Consumer<String> printer;

  /** Cleared by the next garbage collection, after which the tables are worth sweeping. */
  private WeakReference<Object> canary = new WeakReference<>(new Object());

  private List<ThreadRecord> threads = List.of();
  private int threadsVersion;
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
                  Clock.TICK_NANOS, Math.min(2 * SAMPLE_NANOS, nextSample - model.clock.now())));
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
      sweep();
      nextSweep = now + Math.max(SAMPLE_NANOS, 20 * (model.clock.now() - now));
    }
    if (now >= nextSecond) {
      nextSecond = now + SECOND_NANOS;
      model.clock.stopQuickTicksIfUnwanted();
      model.objects.grantCreationWalks(ObjectTable.CREATION_WALKS_PER_SECOND);
      forgetDeadThreads();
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
    if (accountant.trySample(threads(), now - lastSample)) {
      lastSample = now;
    }
    long cost = Math.min(model.clock.now() - now, SECOND_NANOS / SAMPLING_COST_RATIO);
    // An uneven beat cannot fall into step with an application that sleeps regularly.
    long beat = SAMPLE_NANOS / 2 + ((now * 0x9E3779B97F4A7C15L) >>> 1) % SAMPLE_NANOS;
    nextSample = now + (threads.size() < 1000 ? beat : Math.max(beat, cost * SAMPLING_COST_RATIO));
  }

  private List<ThreadRecord> threads() {
    int version = model.threads.version();
    if (version != threadsVersion) {
      threadsVersion = version;
      threads = model.threads.all();
    }
    return threads;
  }

  /** Ends the threads whose own end was not seen, such as one that failed to start. */
  private void forgetDeadThreads() {
    for (ThreadRecord thread : threads()) {
      if (model.platform.hasTerminated(thread.thread)) {
        model.threads.end(thread);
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
      if (submission instanceof TaskRecord task) {
        Submissions.discard(self, task, Outcome.CANCELLED);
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
