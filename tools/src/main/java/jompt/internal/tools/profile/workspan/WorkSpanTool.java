package jompt.internal.tools.profile.workspan;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import jompt.internal.tools.profile.cpu.CallPath;
import jompt.internal.tools.profile.cpu.Company;
import jompt.internal.tools.profile.cpu.CpuClocks;
import jompt.internal.tools.profile.cpu.SampleListener;
import jompt.internal.tools.profile.cpu.Tally;
import jompt.internal.tools.profile.workspan.Strand.Doing;
import jompt.ompt.DataSlot;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
import jompt.ompt.Invoker;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.Pool;
import jompt.ompt.Region;
import jompt.ompt.SyncKind;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.TaskStatus;
import jompt.ompt.ThreadState;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Measures the work and span of the whole program, and of every fork/join, stream and executor
 * region.
 *
 * <p>No task graph is kept. A {@link Strand} starts with its creator's {@link Chain}, lengthens it
 * as it works, and takes the longer one at each join, so its record can go when its task does. A
 * region has chains of its own, and is one step of the strand that opened it.
 */
@SuppressWarnings("NullAway.Init") // The slots come with initialize, before any callback.
public final class WorkSpanTool implements Tool, SampleListener {
  /** A pool that may have this many threads makes them as it needs them. */
  private static final int UNBOUNDED_POOL = 0x7fff;

  private final LongSupplier clock;
  private final CpuClocks cpu;
  private final RegionSites sites = new RegionSites();
  private final Completers completers = new Completers();
  private final HandOffs handOffs = new HandOffs();
  private final PromptWaits promptWaits = new PromptWaits();
  private final ProgramTotals program = new ProgramTotals();
  private final AtomicLong untimedTasks = new AtomicLong();
  private final AtomicLong lostDependences = new AtomicLong();
  private Ompt ompt;
  private DataSlot<OmptThread, ThreadRun> threads;
  private DataSlot<Region, RegionRun> regions;
  private DataSlot<Task, Strand> tasks;

  /** The thread that started the agent, which is {@code main} unless it was attached. */
  private WeakReference<Thread> starter;

  private ThreadRun startersRun;
  private volatile boolean hasStartersBaseline;

  /** Creates the tool. {@code clock} tells elapsed nanoseconds. */
  public WorkSpanTool(LongSupplier clock, CpuClocks cpu) {
    this.clock = clock;
    this.cpu = cpu;
  }

  /** Returns the totals so far. */
  public Timings timings() {
    return new Timings(
        sites.read(), promptWaits.read(), program.read(clock.getAsLong()).barrierLagNanos());
  }

  /** Returns the whole run so far, given its samples. */
  public WholeProgram wholeProgram(Tally samples) {
    return WholeProgram.of(program.read(clock.getAsLong()), samples);
  }

  /** Returns what was given up to stay within bounds, by kind. */
  public Map<String, Long> dropped() {
    return Map.of(
        "profile_tasks", untimedTasks.get(), "profile_dependences", lostDependences.get());
  }

  @Override
  public String name() {
    return "profile";
  }

  @Override
  @SuppressWarnings("deprecation") // JDK 17 has no threadId.
  public boolean initialize(ToolContext context) {
    ompt = context.ompt();
    threads = context.newThreadSlot();
    regions = context.newRegionSlot();
    tasks = context.newTaskSlot();
    WarmUp.run();
    starter = new WeakReference<>(Thread.currentThread());
    long id = Thread.currentThread().getId();
    startersRun = new ThreadRun(id, new WorkClock(cpu, id, 0, clock.getAsLong()), Chain.EMPTY);
    startersRun.clock.hold();
    program.watch(startersRun);
    return true;
  }

  @Override
  public Optional<Thread> startingThread() {
    return startersRun.clock.isHeld() ? Optional.ofNullable(starter.get()) : Optional.empty();
  }

  @Override
  public void stillStarting() {
    startersRun.clock.reset();
    hasStartersBaseline = true;
  }

  @Override
  public void applicationRuns() {
    if (!hasStartersBaseline) {
      stillStarting();
    }
    startersRun.clock.release();
  }

  @Override
  public void sampled(OmptThread thread, CallPath path, Company company, long nanos) {
    ThreadRun run = starter.refersTo(thread.javaThread()) ? startersRun : threads.get(thread);
    if (run != null && !run.clock.isHeld()) {
      run.offer(Trail.of(path, company, nanos));
    }
  }

  @Override
  public void threadStart(OmptThread thread, OmptThread started) {
    long now = clock.getAsLong();
    Strand parent = advanceApplication(thread, now).current();
    newRun(started, 0, parent == null ? Chain.EMPTY : parent.chainInProgram(now), now);
  }

  @Override
  public void threadEnd(OmptThread thread) {
    long now = clock.getAsLong();
    ThreadRun run = advance(thread, now);
    if (!run.hasEnded) {
      program.end(run, now);
    }
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    if (region.kind() == Region.Kind.BARRIER) {
      return;
    }
    RegionTotals totals = sites.totalsOf(region.site());
    long now = clock.getAsLong();
    ThreadRun caller = advanceApplication(thread, now);
    Strand opener = caller.current();
    if (opener != null) {
      opener.openNested(region.site(), now);
    }
    int size = region.requestedSize();
    long outsideCaller = region.isSerialized() || isWorkerOf(thread, region) ? -1 : thread.id();
    RegionRun run =
        new RegionRun(totals, opener, size < UNBOUNDED_POOL ? size : 0, outsideCaller, now);
    run.streamSize = region.kind() == Region.Kind.STREAM ? caller.nextStreamSize : 0;
    caller.nextStreamSize = 0;
    regions.set(region, run);
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    RegionRun run = regions.get(region);
    if (run == null) {
      return;
    }
    long now = clock.getAsLong();
    advance(thread, now);
    RunResult result = run.end(now);
    if (run.opener != null) {
      run.opener.closeNested(result, now);
    }
  }

  @Override
  public void implicitTask(
      OmptThread thread,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      int size,
      int index) {
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    RegionRun run = region == null ? null : regions.get(region);
    if (endpoint == Endpoint.END) {
      runner.leave(task.id(), now);
    } else if (region != null && run != null) {
      runner.enter(task.id(), index == 0 ? callersPart(runner, region, run) : null, now);
    }
  }

  private static TaskRun callersPart(ThreadRun caller, Region region, RegionRun run) {
    boolean works = region.invoker() == Invoker.PROGRAM;
    String part =
        region.kind() == Region.Kind.STREAM ? TaskSiteProfile.STREAM : TaskSiteProfile.CALLER;
    TaskRun task =
        new TaskRun(run, works ? run.totals.indexOf(region.site(), part) : 0, Chain.EMPTY);
    if (works) {
      task.begin(caller);
    }
    return task;
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    long now = clock.getAsLong();
    Strand creator = advanceApplication(thread, now).current();
    Region region = task.region();
    RegionRun run = region == null ? null : regions.get(region);
    Strand child;
    if (region == null || run == null) {
      child = new Strand(creator == null ? Chain.EMPTY : creator.chainInProgram(now));
    } else {
      String type = function.getClass().getName();
      int site =
          region.kind() == Region.Kind.STREAM && type.startsWith("java.util.stream.")
              ? run.totals.indexOf(region.site(), TaskSiteProfile.STREAM)
              : run.totals.indexOf(task.site(), type);
      child =
          new TaskRun(
              run,
              site,
              creator != null && creator.region() == run ? creator.chainAt(now) : Chain.EMPTY);
    }
    if (creator != null) {
      creator.adopt(child, task.flags().contains(TaskFlag.UNDEFERRED), now);
    }
    tasks.set(task, child);
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    if (status == TaskStatus.SWITCH) {
      Strand strand = tasks.get(next);
      RegionRun region = strand == null ? null : strand.region();
      if (strand != null && (region == null || !region.hasEnded()) && !strand.begin(runner)) {
        untimedTasks.incrementAndGet();
      }
      runner.enter(next.id(), strand, now);
      return;
    }
    Strand ended = runner.leave(prior.id(), now);
    Pool pool = ended == null || ended.region() != null ? null : prior.pool();
    if (ended != null && pool != null) {
      handOffs.give(waitIdOf(pool, runner), ended, now);
    }
  }

  /** Returns what a thread waits for while it waits for a pool to drain. */
  private long waitIdOf(Pool pool, ThreadRun runner) {
    if (runner.pool != pool.id()) {
      Object executor = pool.executor();
      runner.pool = pool.id();
      runner.poolWaitId = executor == null ? pool.id() : ompt.waitIdOf(executor).value();
    }
    return runner.poolWaitId;
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    long now = clock.getAsLong();
    Strand current = advance(thread, now).current();
    if (current != null) {
      current.change(endpoint == Endpoint.END ? Doing.WORKING : doingIn(state), now);
    }
  }

  @Override
  public void syncRegion(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    if (kind != SyncKind.TASKGROUP
        && (kind != SyncKind.BARRIER_EXPLICIT || endpoint == Endpoint.BEGIN)) {
      return;
    }
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    Strand current = runner.current();
    if (current == null) {
      return;
    }
    if (kind == SyncKind.BARRIER_EXPLICIT) {
      passBarrier(runner, current, waitId.value(), now);
    } else if (endpoint == Endpoint.BEGIN) {
      current.openGroup();
    } else {
      current.closeGroup(now);
      handOffs.take(waitId.value(), current, now);
    }
  }

  @Override
  public void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    runner.barrier = barrier.value();
    runner.phase = phase;
    Strand current = runner.current();
    if (current != null) {
      handOffs.give(HandOffs.keyOf(runner.barrier, phase), current, now);
    }
  }

  private void passBarrier(ThreadRun runner, Strand current, long barrier, long now) {
    if (runner.barrier == barrier) {
      runner.barrierLagNanos +=
          Math.max(0, handOffs.take(HandOffs.keyOf(barrier, runner.phase), current, now));
      return;
    }
    // An onlooker has not arrived, so its phase is not known.
    for (int phase = 0; phase < HandOffs.PHASES; phase++) {
      handOffs.take(HandOffs.keyOf(barrier, phase), current, now);
    }
  }

  @Override
  public void work(
      OmptThread thread,
      WorkKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      long count) {
    if (kind != WorkKind.SINGLE_EXECUTOR) {
      return;
    }
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    Strand current = runner.current();
    if (current != null && endpoint == Endpoint.BEGIN) {
      passBarrier(runner, current, runner.barrier, now);
    } else if (current != null) {
      handOffs.give(HandOffs.keyOf(runner.barrier, runner.phase), current, now);
    }
  }

  @Override
  public void handOff(OmptThread thread, Endpoint endpoint, WaitId object) {
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    Strand current = runner.current();
    if (current != null && endpoint == Endpoint.BEGIN) {
      handOffs.give(object.value(), current, now);
    } else if (current != null
        && handOffs.take(object.value(), current, now) < 0
        && handOffs.hasForgotten()) {
      lostDependences.incrementAndGet();
    }
  }

  @Override
  public void streamSize(OmptThread thread, long elements) {
    ThreadRun runner = advance(thread, clock.getAsLong());
    Strand current = runner.current();
    RegionRun region = current == null ? null : current.region();
    if (region != null
        && region.streamSize == 0
        && region.opener != null
        && region.opener.thread == runner) {
      region.streamSize = elements;
    } else {
      runner.nextStreamSize = elements;
    }
  }

  @Override
  public void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {
    if (kind == DispatchKind.WS_LOOP_CHUNK) {
      long now = clock.getAsLong();
      if (advance(thread, now).current() instanceof TaskRun chunk) {
        chunk.setInChunk(true, now);
      }
    }
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    long now = clock.getAsLong();
    Strand reader = advance(thread, now).current();
    Strand source = tasks.get(producer);
    if (reader == null || source == null) {
      return;
    }
    reader.dependOn(source, now);
    long alone = reader.read(source, now);
    if (alone >= PromptWaits.MIN_TASK_NANOS
        && hasSeveralThreads(producer.pool())
        && !promptWaits.add(thread.site(), reader.region(), alone)) {
      untimedTasks.incrementAndGet();
    }
  }

  /** A single thread is how an application keeps tasks apart on purpose. */
  private static boolean hasSeveralThreads(@Nullable Pool pool) {
    return pool != null && (pool.parallelism() != 1 || pool.executor() instanceof ForkJoinPool);
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    Strand from = tasks.get(source);
    Strand to = tasks.get(sink);
    if (from != null && to != null) {
      to.dependOn(from, clock.getAsLong());
    }
  }

  @Override
  public void completerCount(OmptThread thread, long completerId, boolean last) {
    long now = clock.getAsLong();
    Strand current = advance(thread, now).current();
    if (current instanceof TaskRun task) {
      if (last) {
        task.follow(completers.complete(completerId, task.region()), now);
        task.setInChunk(false, now);
      } else if (!completers.count(completerId, task.region(), task.chainAt(now))) {
        lostDependences.incrementAndGet();
      }
    } else if (current != null && last) {
      handOffs.take(completerId, current, now);
    } else if (current != null) {
      handOffs.give(completerId, current, now);
    }
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    ThreadRun runner = threads.get(thread);
    if (runner != null) {
      runner.asksForSharedLock = implementation == MutexImplementation.SHARED;
    }
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    // The wait id of an atomic update is the whole map's, but its lock is one bin's.
    if (kind == MutexKind.ATOMIC) {
      return;
    }
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    if (!runner.asksForSharedLock) {
      runner.heldLocks().take(waitId.value(), runner.clock.at(now));
    }
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    if (kind == MutexKind.ATOMIC) {
      return;
    }
    long now = clock.getAsLong();
    ThreadRun runner = advance(thread, now);
    long nanos = runner.heldLocks().release(waitId.value(), runner.clock.at(now));
    if (nanos > 0) {
      runner.locks.add(waitId.value(), nanos);
      if (runner.current() instanceof TaskRun task) {
        task.addUnderLock(waitId.value(), nanos);
      }
    }
  }

  /** Like {@link #advance}, for an event that only the application causes. */
  private ThreadRun advanceApplication(OmptThread thread, long now) {
    if (startersRun.clock.isHeld() && starter.refersTo(thread.javaThread())) {
      applicationRuns();
    }
    return advance(thread, now);
  }

  /** Returns a thread's record, with its clock at {@code now}. */
  private ThreadRun advance(OmptThread thread, long now) {
    ThreadRun run = threads.get(thread);
    boolean onOwnThread = thread.javaThread() == Thread.currentThread();
    if (run == null || !run.hasBegun) {
      run = begin(thread, run, now);
    }
    run.clock.advance(now, onOwnThread);
    run.collectSamples();
    return run;
  }

  private ThreadRun begin(OmptThread thread, @Nullable ThreadRun prepared, long now) {
    ThreadRun run = prepared;
    if (starter.refersTo(thread.javaThread())) {
      run = startersRun;
      threads.set(thread, run);
    } else if (run == null) {
      run = newRun(thread, thread.isVirtual() ? 0 : cpu.of(thread.id()), Chain.EMPTY, now);
    }
    if (thread.isVirtual()) {
      run.clock.skipTo(now);
    }
    if (thread.pool() != null) {
      run.becomeWorker();
    }
    run.hasBegun = true;
    return run;
  }

  private ThreadRun newRun(OmptThread thread, long cpuSoFar, Chain origin, long now) {
    ThreadRun run =
        new ThreadRun(
            thread.id(),
            new WorkClock(thread.isVirtual() ? CpuClocks.NONE : cpu, thread.id(), cpuSoFar, now),
            origin);
    threads.set(thread, run);
    if (!thread.isVirtual()) {
      program.watch(run);
    }
    return run;
  }

  private static boolean isWorkerOf(OmptThread thread, Region region) {
    Pool own = thread.pool();
    Pool regions = region.pool();
    return own != null && regions != null && own.id() == regions.id();
  }

  private static Doing doingIn(ThreadState state) {
    boolean joins =
        state == ThreadState.WAIT_TASKWAIT
            || state == ThreadState.WAIT_TASKGROUP
            || state == ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL
            || state == ThreadState.IDLE;
    return joins ? Doing.JOINING : Doing.BLOCKED;
  }
}
