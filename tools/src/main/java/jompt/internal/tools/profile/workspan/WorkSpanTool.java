package jompt.internal.tools.profile.workspan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import jompt.internal.tools.profile.workspan.TaskRun.Activity;
import jompt.ompt.DataSlot;
import jompt.ompt.Endpoint;
import jompt.ompt.Invoker;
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
import org.jspecify.annotations.Nullable;

/**
 * Measures the work and span of every fork/join, stream and executor region.
 *
 * <p>No task graph is kept. A task starts with its creator's {@link Chain}, lengthens it as it
 * works, and takes the longer one at each join, so its record can go when the task does. A task
 * outside any region gets no record and costs no reading of the clock.
 */
@SuppressWarnings("NullAway.Init") // The slots come with initialize, before any callback.
public final class WorkSpanTool implements Tool {
  /** A pool that may have this many threads makes them as it needs them. */
  private static final int UNBOUNDED_POOL = 0x7fff;

  private final LongSupplier clock;
  private final RegionSites sites = new RegionSites();
  private final Completers completers = new Completers();
  private final AtomicLong untimedTasks = new AtomicLong();
  private final AtomicLong lostDependences = new AtomicLong();
  private DataSlot<OmptThread, ThreadRun> threads;
  private DataSlot<Region, RegionRun> regions;
  private DataSlot<Task, TaskRun> tasks;

  /** Creates the tool. {@code clock} tells nanoseconds. */
  public WorkSpanTool(LongSupplier clock) {
    this.clock = clock;
  }

  /** Returns the sites at which a region has ended. */
  public List<RegionProfile> regions() {
    return sites.read();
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
  public boolean initialize(ToolContext context) {
    threads = context.newThreadSlot();
    regions = context.newRegionSlot();
    tasks = context.newTaskSlot();
    Rehearsal.run(completers);
    return true;
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    if (region.kind() == Region.Kind.BARRIER) {
      return;
    }
    RegionTotals totals = sites.totalsOf(region.site());
    long now = clock.getAsLong();
    TaskRun opener = currentOf(thread);
    if (opener != null) {
      opener.openNested(
          opener.region.totals.indexOf(region.site(), TaskSiteProfile.NESTED_REGION), now);
    }
    int size = region.requestedSize();
    long outsideCaller = region.isSerialized() || isWorkerOf(thread, region) ? -1 : thread.id();
    regions.set(
        region,
        new RegionRun(totals, opener, size < UNBOUNDED_POOL ? size : 0, outsideCaller, now));
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    RegionRun run = regions.get(region);
    if (run == null) {
      return;
    }
    long now = clock.getAsLong();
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
    RegionRun run = region == null ? null : regions.get(region);
    if (endpoint == Endpoint.END) {
      endImplicitTask(thread, task);
    } else if (region != null && run != null && index == 0) {
      beginCallersTask(thread, region, run, task);
    } else if (currentOf(thread) != null) {
      runOf(thread).cover(task.id(), clock.getAsLong());
    }
  }

  private void beginCallersTask(OmptThread thread, Region region, RegionRun run, Task task) {
    ThreadRun threadRun = runOf(thread);
    boolean works = region.invoker() == Invoker.PROGRAM;
    String part =
        region.kind() == Region.Kind.STREAM ? TaskSiteProfile.STREAM : TaskSiteProfile.CALLER;
    int site = works ? run.totals.indexOf(region.site(), part) : 0;
    TaskRun callers = new TaskRun(run, site, Chain.EMPTY, null);
    tasks.set(task, callers);
    if (works) {
      threadRun.begin(callers);
    }
    long now = clock.getAsLong();
    threadRun.cover(task.id(), now);
    // The opener of a nested region still occupies this thread, as its own team sees it.
    if (run.opener != null) {
      run.opener.resume(now);
    }
    threadRun.switchTo(callers, now);
  }

  private void endImplicitTask(OmptThread thread, Task task) {
    ThreadRun threadRun = threads.get(thread);
    if (threadRun == null) {
      return;
    }
    long now = clock.getAsLong();
    TaskRun callers = tasks.get(task);
    if (callers != null) {
      threadRun.switchTo(null, now);
      callers.finish(now);
    }
    threadRun.uncover(task.id(), now);
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    Region region = task.region();
    RegionRun run = region == null ? null : regions.get(region);
    if (region == null || run == null) {
      return;
    }
    String type = function.getClass().getName();
    int site =
        region.kind() == Region.Kind.STREAM && type.startsWith("java.util.stream.")
            ? run.totals.indexOf(region.site(), TaskSiteProfile.STREAM)
            : run.totals.indexOf(task.site(), type);
    TaskRun creator = tasks.get(parent);
    if (creator == null || creator.region != run) {
      tasks.set(task, new TaskRun(run, site, Chain.EMPTY, null));
    } else {
      boolean undeferred = task.flags().contains(TaskFlag.UNDEFERRED);
      tasks.set(task, creator.createChild(site, undeferred, clock.getAsLong()));
    }
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    TaskRun from = tasks.get(prior);
    TaskRun to = tasks.get(next);
    if (from == null && to == null) {
      return;
    }
    ThreadRun threadRun = runOf(thread);
    long now = clock.getAsLong();
    if (status == TaskStatus.SWITCH) {
      if (to != null && !to.region.hasEnded() && !threadRun.begin(to)) {
        untimedTasks.incrementAndGet();
      }
      threadRun.switchTo(to, now);
    } else if (from == threadRun.current()) {
      // Otherwise the task is discarded without having run, and the current one just goes on.
      threadRun.switchTo(null, now);
      if (from != null) {
        from.finish(now);
      }
      threadRun.switchTo(to, now);
    }
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    TaskRun current = currentOf(thread);
    if (current != null) {
      Activity next = endpoint == Endpoint.END ? Activity.WORKING : activityIn(state);
      current.change(next, clock.getAsLong());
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
    TaskRun run = kind == SyncKind.TASKGROUP ? tasks.get(task) : null;
    if (run == null) {
      return;
    }
    if (endpoint == Endpoint.BEGIN) {
      run.openGroup();
    } else {
      run.closeGroup(clock.getAsLong());
    }
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    addDependence(tasks.get(producer), currentOf(thread));
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    addDependence(tasks.get(source), tasks.get(sink));
  }

  @Override
  public void completerCount(OmptThread thread, long completerId, boolean last) {
    TaskRun current = currentOf(thread);
    if (current == null) {
      return;
    }
    long now = clock.getAsLong();
    if (last) {
      current.follow(completers.complete(completerId, current.region), now);
    } else if (!completers.count(completerId, current.region, current.chainAt(now))) {
      lostDependences.incrementAndGet();
    }
  }

  private void addDependence(@Nullable TaskRun source, @Nullable TaskRun sink) {
    if (source != null && sink != null && source.region == sink.region) {
      long now = clock.getAsLong();
      sink.follow(source.chainAt(now), now);
    }
  }

  private @Nullable TaskRun currentOf(OmptThread thread) {
    ThreadRun run = threads.get(thread);
    return run == null ? null : run.current();
  }

  private ThreadRun runOf(OmptThread thread) {
    ThreadRun run = threads.get(thread);
    if (run == null) {
      run = new ThreadRun(thread.id());
      threads.set(thread, run);
    }
    return run;
  }

  private static boolean isWorkerOf(OmptThread thread, Region region) {
    Pool own = thread.pool();
    Pool regions = region.pool();
    return own != null && regions != null && own.id() == regions.id();
  }

  private static Activity activityIn(ThreadState state) {
    boolean joins =
        state == ThreadState.WAIT_TASKWAIT
            || state == ThreadState.WAIT_TASKGROUP
            || state == ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL
            || state == ThreadState.IDLE;
    return joins ? Activity.JOINING : Activity.BLOCKED;
  }
}
