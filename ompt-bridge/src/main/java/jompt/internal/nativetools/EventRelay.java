package jompt.internal.nativetools;

import static jompt.internal.nativetools.Bridge.NO_HANDLE;
import static jompt.internal.nativetools.Bridge.NO_SITE;
import static jompt.internal.nativetools.Link.hasNativeStack;

import java.util.List;
import java.util.Set;
import jompt.ompt.Callback;
import jompt.ompt.Callbacks;
import jompt.ompt.CancelFlag;
import jompt.ompt.DataSlot;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.OmptThread;
import jompt.ompt.Pool;
import jompt.ompt.Region;
import jompt.ompt.SyncKind;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.TaskStatus;
import jompt.ompt.ThreadState;
import jompt.ompt.ThreadType;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Passes each event on to the C side, which knows only operating-system threads.
 *
 * <p>A scope must begin and end on one such thread. So scopes are left out on a virtual thread,
 * which may move, and where the agent stands in for a live thread at exit, which the C side has end
 * itself. Events that are single points go out on whichever thread reports them.
 */
abstract class EventRelay implements Callbacks {
  /** {@code ompt_parallel_team}. */
  private static final int PARALLEL_TEAM = 0x80000000;

  final Link link;
  final int tool;

  private DataSlot<OmptThread, ThreadType> types;
  private DataSlot<Region, Long> regions;
  private TaskRelay tasks;
  private MutexRelay mutexes;

  @SuppressWarnings("NullAway.Init") // The rest is set by prepare, before any callback.
  EventRelay(Link link) {
    this.link = link;
    this.tool = link.tool;
  }

  final void prepare(ToolContext context) {
    types = context.newThreadSlot();
    regions = context.newRegionSlot();
    tasks = new TaskRelay(link, context);
    mutexes = new MutexRelay(link, context);
  }

  @Override
  public void threadBegin(OmptThread thread, ThreadType type) {
    types.set(thread, type);
  }

  @Override
  public void threadEnd(OmptThread thread) {
    if (hasNativeStack(thread)) {
      Bridge.threadEnd(tool);
    }
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    if (hasNativeStack(thread)) {
      int flags = PARALLEL_TEAM | region.invoker().value();
      long site = link.addressOf(region.site());
      regions.set(region, Bridge.regionBegin(tool, region.requestedSize(), flags, site));
    }
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    if (hasNativeStack(thread)) {
      Bridge.scopeEnd(tool, Bridge.REGION);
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
    if (!hasNativeStack(thread)) {
      return;
    }
    if (task.flags().contains(TaskFlag.INITIAL)) {
      // On the C side a thread and its root task begin and end together.
      ThreadType type = types.get(thread);
      if (endpoint == Endpoint.BEGIN && type != null) {
        Bridge.threadBegin(tool, type.value(), size, index);
      }
    } else if (endpoint == Endpoint.BEGIN) {
      Long handle = region == null ? null : regions.get(region);
      Bridge.memberBegin(tool, handle == null ? NO_HANDLE : handle, size, index);
    } else {
      Bridge.scopeEnd(tool, Bridge.MEMBER);
    }
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    tasks.create(task);
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    if (status == TaskStatus.SWITCH) {
      tasks.start(thread, next);
    } else {
      tasks.end(thread, prior, status);
    }
  }

  @Override
  public void dependences(OmptThread thread, Task task, List<WaitId> in, WaitId out) {
    tasks.dependences(task, in, out);
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    tasks.dependence(source, sink);
  }

  @Override
  public void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {
    tasks.cancel(thread, task, flags);
  }

  @Override
  public void syncRegion(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    sync(thread, Bridge.SYNC, Callback.SYNC_REGION, kind, endpoint);
  }

  @Override
  public void syncRegionWait(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    sync(thread, Bridge.SYNC_WAIT, Callback.SYNC_REGION_WAIT, kind, endpoint);
  }

  private void sync(
      OmptThread thread, int scope, Callback callback, SyncKind kind, Endpoint endpoint) {
    // The C side gives a join barrier the site of its region, and a wait that of its sync region.
    boolean isInherited =
        kind == SyncKind.BARRIER_IMPLICIT_PARALLEL
            || (scope == Bridge.SYNC_WAIT && link.wants(Callback.SYNC_REGION));
    construct(thread, scope, isInherited ? null : callback, kind.value(), endpoint, 0);
  }

  @Override
  public void work(
      OmptThread thread,
      WorkKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      long count) {
    construct(thread, Bridge.WORK, Callback.WORK, kind.value(), endpoint, count);
  }

  @Override
  public void masked(OmptThread thread, Endpoint endpoint, @Nullable Region region, Task task) {
    construct(thread, Bridge.MASKED, Callback.MASKED, 0, endpoint, 0);
  }

  private void construct(
      OmptThread thread,
      int scope,
      @Nullable Callback takerOfSite,
      int kind,
      Endpoint endpoint,
      long count) {
    if (!hasNativeStack(thread)) {
      return;
    }
    if (endpoint == Endpoint.BEGIN) {
      long site = takerOfSite == null ? NO_SITE : link.siteFor(takerOfSite, thread);
      Bridge.constructBegin(tool, scope, kind, count, site);
    } else {
      Bridge.scopeEnd(tool, scope);
    }
  }

  @Override
  public void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {
    if (hasNativeStack(thread)) {
      long site = kind == DispatchKind.SECTION ? link.addressOf(task.site()) : NO_SITE;
      Bridge.dispatch(tool, kind.value(), site);
    }
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    if (!hasNativeStack(thread)) {
      return;
    }
    if (endpoint == Endpoint.BEGIN) {
      Bridge.waitBegin(tool, state.value(), waitId.value());
    } else {
      Bridge.waitEnd(tool);
    }
  }

  @Override
  public void lockInit(OmptThread thread, MutexKind kind, WaitId waitId) {
    mutexes.init(thread, kind, waitId);
  }

  @Override
  public void lockDestroy(OmptThread thread, MutexKind kind, WaitId waitId) {
    mutexes.destroy(kind, waitId);
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    mutexes.acquire(thread, kind, implementation, waitId);
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    mutexes.acquired(thread, kind, waitId);
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    mutexes.released(thread, kind, waitId);
  }

  @Override
  public void nestLock(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    mutexes.nest(thread, endpoint, waitId);
  }

  @Override
  public int controlTool(int command, int modifier, @Nullable Object argument) {
    long number = argument instanceof Long value ? value : 0;
    return Bridge.controlTool(
        tool, command, modifier, number, argument instanceof String text ? text : null);
  }

  @Override
  public void poolBegin(OmptThread thread, Pool pool) {
    Bridge.pool(tool, Callback.POOL_BEGIN.value(), pool.id(), pool.name());
  }

  @Override
  public void poolEnd(OmptThread thread, Pool pool) {
    Bridge.pool(tool, Callback.POOL_END.value(), pool.id(), pool.name());
  }

  @Override
  public void taskFailed(OmptThread thread, Task task, @Nullable Object future, Throwable failure) {
    tasks.failed(task, failure);
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    tasks.resultRead(producer);
  }

  @Override
  public void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {
    Bridge.barrierArrive(tool, barrier.value(), phase, deregisters);
  }

  @Override
  public void barrierRegister(OmptThread thread, WaitId barrier, int parties) {
    Bridge.barrierRegister(tool, barrier.value(), parties);
  }

  @Override
  public void completerCount(OmptThread thread, long completerId, boolean last) {
    Bridge.completerCount(tool, completerId, last);
  }

  @Override
  public void resourceTaken(OmptThread thread, WaitId resource, int units) {
    Bridge.resourceTaken(tool, resource.value(), units);
  }

  @Override
  public void resourceReturned(OmptThread thread, WaitId resource, int units) {
    Bridge.resourceReturned(tool, resource.value(), units);
  }
}
