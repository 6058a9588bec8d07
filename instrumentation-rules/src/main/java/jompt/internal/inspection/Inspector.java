package jompt.internal.inspection;

import java.lang.instrument.Instrumentation;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.probes.JdkMethods;
import jompt.internal.weaving.spin.SpinLoops;
import jompt.ompt.Ompt;
import jompt.ompt.waits.Glance;
import jompt.ompt.waits.Pinning;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.WaitInspector;
import jompt.ompt.waits.WaitSnapshot;
import org.jspecify.annotations.Nullable;

/** Answers the inquiries about waits. Any thread may call it. */
public final class Inspector implements WaitInspector {
  private final Instrumentation instrumentation;
  private final ModelFacts model;
  private @Nullable Kit lazyKit;
  private final ThreadLocal<Long> lastCost = new ThreadLocal<>();
  private volatile @Nullable KeptSketch keptSketch;

  /** A sketch of a JVM that stood still. It gives way when the heap is short. */
  private record KeptSketch(SoftReference<WaitSnapshot> snapshot, long takenAt) {}

  /** What lasts from one look to the next. */
  record Kit(
      Instrumentation instrumentation,
      JdkMethods methods,
      JvmThreads threads,
      StackSource stacks,
      Recollection recollection,
      Stillness stillness,
      LooseEnds looseEnds,
      SpinLoops spinLoops) {}

  /** Without {@code ompt} it works from the JVM alone, with no class rewritten. */
  public Inspector(Instrumentation instrumentation, @Nullable Ompt ompt) {
    this.instrumentation = instrumentation;
    this.model = new ModelFacts(ompt);
  }

  /** A JVM that exits before the first look never loads {@code java.management}. */
  private synchronized Kit kit() {
    if (lazyKit == null) {
      JdkMethods methods = new JdkMethods(instrumentation);
      JvmThreads threads = new JvmThreads(methods);
      lazyKit =
          new Kit(
              instrumentation,
              methods,
              threads,
              new StackSource(instrumentation),
              new Recollection(),
              new Stillness(threads, model),
              new LooseEnds(),
              new SpinLoops(instrumentation));
    }
    return lazyKit;
  }

  @Override
  public WaitSnapshot sketch() {
    KeptSketch kept = keptSketch;
    long now = System.nanoTime();
    long stillNanos = kit().stillness.nanosForSample();
    WaitSnapshot sketch =
        kept != null && stillNanos >= now - kept.takenAt ? kept.snapshot.get() : null;
    if (sketch == null) {
      long takenAt = System.nanoTime();
      sketch = new Inspection(kit(), model, Depth.SKETCH, 0).snapshot();
      keptSketch = stillNanos == 0 ? null : new KeptSketch(new SoftReference<>(sketch), takenAt);
    }
    return sketch;
  }

  @Override
  public long unchangedNanos() {
    return kit().stillness.nanos();
  }

  @Override
  public WaitSnapshot inspect(Duration stall) {
    return look(Depth.UNASKED, stall.toNanos());
  }

  @Override
  public WaitSnapshot inspect() {
    return look(Depth.ASKED, 0);
  }

  @Override
  public WaitSnapshot survey() {
    return look(Depth.SURVEY, 0);
  }

  private WaitSnapshot look(Depth depth, long stallNanos) {
    Kit kit = kit();
    long start = System.nanoTime();
    long cpuAtStart = ownCpuNanos();
    kit.looseEnds.collect();
    WaitSnapshot snapshot = new Inspection(kit, model, depth, stallNanos).snapshot();
    kit.recollection.forgetUnseen(start, true);
    lastCost.set(ownCpuNanos() - cpuAtStart);
    return snapshot;
  }

  @Override
  public Glance glance(Duration stall) {
    Kit kit = kit();
    long start = System.nanoTime();
    long cpuAtStart = ownCpuNanos();
    kit.looseEnds.collect();
    List<Thread> platform = kit.threads.platform();
    PoolCensus pools = new PoolCensus(model, platform);
    // It lists no virtual threads, which may be millions: the model says which are worth a look.
    List<Thread> candidates = new ArrayList<>(Facts.virtualThreadsToWatch());
    for (Thread thread : platform) {
      Thread mounted = JvmThreads.isCarrier(thread) ? JvmThreads.mountedOn(thread) : null;
      if (mounted != null) {
        candidates.add(mounted);
      } else if (JvmThreads.awaitsExit(thread)) {
        kit.recollection.note(Recollection.Subject.EXIT, 0, 0, false);
      }
      if (!pools.isIdleWorker(thread) && !JvmThreads.isInfrastructure(thread)) {
        candidates.add(thread);
      }
    }
    for (ThreadReading reading : kit.threads.read(candidates)) {
      kit.recollection.note(reading, false);
      ResourceRecord resource =
          reading.isWaiting() ? Facts.resourceAwaitedBy(reading.thread) : null;
      if (resource != null) {
        ResourceWaits.note(resource, kit.recollection, false);
      }
    }
    List<PoolLoad> loads = pools.loads(platform);
    for (PoolLoad load : loads) {
      kit.recollection.noteBacklog(load, false);
      kit.recollection.noteStandingQueue(load, false);
    }
    kit.recollection.forgetUnseen(start, false);
    Glance glance = new Glance(kit.recollection.lasting(stall.toNanos(), start), loads);
    lastCost.set(ownCpuNanos() - cpuAtStart);
    return glance;
  }

  @Override
  public List<PoolLoad> loads() {
    List<Thread> platform = kit().threads.platform();
    return new PoolCensus(model, platform).loads(platform);
  }

  @Override
  public long lastCostNanos() {
    return Objects.requireNonNullElse(lastCost.get(), 0L);
  }

  private long ownCpuNanos() {
    Management management = kit().threads.management();
    return management == null ? System.nanoTime() : management.ownCpuNanos();
  }

  @Override
  public List<Pinning> pinnings() {
    return model.pinnings();
  }
}
