package jompt.internal.nativetools;

import static jompt.internal.nativetools.Bridge.NO_HANDLE;
import static jompt.internal.nativetools.Bridge.NO_SITE;

import java.util.EnumSet;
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
 * which may move, and where the agent stands in for a live thread at exit, which the C side unwinds
 * by itself. Events that are single points go out on whichever thread reports them.
 */
abstract class EventRelay implements Callbacks {
  private static final int PARALLEL_TEAM = 0x80000000;
  private static final int UNKNOWN_IMPLEMENTATION = 0;
  private static final CancelFlag[] CANCEL_FLAGS = CancelFlag.values();

  final int tool;
  final SiteTable sites;

  private final Set<Callback> registered = EnumSet.noneOf(Callback.class);

  @SuppressWarnings("NullAway.Init") // Set by prepare, before any callback.
  private DataSlot<OmptThread, ThreadNotes> threads;

  @SuppressWarnings("NullAway.Init")
  private DataSlot<Region, Long> regions;

  @SuppressWarnings("NullAway.Init")
  private DataSlot<Task, TaskNotes> tasks;

  private static final class ThreadNotes {
    int type;

    // A virtual thread's latest request for a mutex.
    int mutexKind;
    int mutexImplementation;
    long mutexSite;
  }

  private static final class TaskNotes {
    long handle;
    boolean isOnNativeStack;
    boolean hasStarted;
    volatile long lastData;
  }

  EventRelay(int tool, SiteTable sites) {
    this.tool = tool;
    this.sites = sites;
  }

  final void prepare(ToolContext context, Set<Callback> registeredCallbacks) {
    registered.addAll(registeredCallbacks);
    threads = context.newThreadSlot();
    regions = context.newRegionSlot();
    tasks = context.newTaskSlot();
  }

  private static boolean hasNativeStack(OmptThread thread) {
    return thread.javaThread() == Thread.currentThread() && !thread.isVirtual();
  }

  private long siteFor(Callback callback, OmptThread thread) {
    return registered.contains(callback) ? sites.addressOf(thread.site()) : NO_SITE;
  }

  private long handleOf(Task task) {
    TaskNotes notes = tasks.get(task);
    return notes == null ? NO_HANDLE : notes.handle;
  }

  @Override
  public void threadBegin(OmptThread thread, ThreadType type) {
    ThreadNotes notes = new ThreadNotes();
    notes.type = type.value();
    threads.set(thread, notes);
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
      long site = sites.addressOf(region.site());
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
      ThreadNotes notes = threads.get(thread);
      if (endpoint == Endpoint.BEGIN && notes != null) {
        Bridge.threadBegin(tool, notes.type, size, index);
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
    create(task);
  }

  private TaskNotes create(Task task) {
    int flags = TaskFlag.EXPLICIT.value();
    if (task.flags().contains(TaskFlag.UNDEFERRED)) {
      flags |= TaskFlag.UNDEFERRED.value();
    }
    long site = registered.contains(Callback.TASK_CREATE) ? sites.addressOf(task.site()) : NO_SITE;
    TaskNotes notes = new TaskNotes();
    tasks.set(task, notes);
    notes.handle = Bridge.taskCreate(tool, flags, false, site);
    return notes;
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    if (status == TaskStatus.SWITCH) {
      start(thread, next);
    } else {
      end(thread, prior, status);
    }
  }

  private void start(OmptThread thread, Task task) {
    TaskNotes notes = tasks.get(task);
    if (notes == null || notes.handle == NO_HANDLE) {
      notes = create(task); // Its creation could not be shown, so it is shown now.
    }
    notes.hasStarted = true;
    if (hasNativeStack(thread)) {
      Bridge.taskRun(tool, notes.handle);
      notes.isOnNativeStack = true;
    }
  }

  private void end(OmptThread thread, Task task, TaskStatus status) {
    TaskNotes notes = tasks.get(task);
    if (notes == null || (notes.isOnNativeStack && !hasNativeStack(thread))) {
      return;
    }
    if (registered.contains(Callback.RESULT_READ)) {
      notes.lastData = Bridge.taskData(notes.handle);
    }
    if (!notes.hasStarted) {
      Bridge.taskDiscard(tool, notes.handle);
      return;
    }
    if (!notes.isOnNativeStack) {
      Bridge.taskRun(tool, notes.handle); // It ran on a virtual thread: show a run of no length.
    }
    Bridge.taskComplete(tool, notes.handle, status.value());
  }

  @Override
  public void dependences(OmptThread thread, Task task, List<WaitId> in, WaitId out) {
    long[] futures = new long[in.size() + 1];
    for (int i = 0; i < in.size(); i++) {
      futures[i] = in.get(i).value();
    }
    futures[in.size()] = out.value();
    Bridge.dependences(tool, handleOf(task), futures);
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    Bridge.taskDependence(tool, handleOf(source), handleOf(sink));
  }

  @Override
  public void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {
    long handle = handleOf(task);
    if (handle == NO_HANDLE && flags.contains(CancelFlag.DISCARDED_TASK)) {
      return;
    }
    int bits = 0;
    for (CancelFlag flag : CANCEL_FLAGS) {
      bits |= flags.contains(flag) ? flag.value() : 0;
    }
    boolean isRequest = flags.contains(CancelFlag.ACTIVATED);
    Bridge.cancel(tool, handle, bits, isRequest ? siteFor(Callback.CANCEL, thread) : NO_SITE);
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
    // The C side gives a join barrier the site of its region.
    boolean hasSite = kind != SyncKind.BARRIER_IMPLICIT_PARALLEL;
    construct(thread, scope, hasSite ? callback : null, kind.value(), endpoint, 0);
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
      long site = takerOfSite == null ? NO_SITE : siteFor(takerOfSite, thread);
      Bridge.constructBegin(tool, scope, kind, count, site);
    } else {
      Bridge.scopeEnd(tool, scope);
    }
  }

  @Override
  public void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {
    if (hasNativeStack(thread)) {
      long site = kind == DispatchKind.SECTION ? sites.addressOf(task.site()) : NO_SITE;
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
    Callback callback = Callback.LOCK_INIT;
    long site = siteFor(callback, thread);
    Bridge.mutexRequest(
        tool, callback.value(), kind.value(), UNKNOWN_IMPLEMENTATION, waitId.value(), site);
  }

  @Override
  public void lockDestroy(OmptThread thread, MutexKind kind, WaitId waitId) {
    Bridge.mutexChange(tool, Callback.LOCK_DESTROY.value(), kind.value(), waitId.value(), NO_SITE);
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    long site = siteFor(Callback.MUTEX_ACQUIRE, thread);
    // A virtual thread may wake on another carrier, so its request goes out with its success.
    ThreadNotes notes = thread.isVirtual() ? threads.get(thread) : null;
    if (notes == null) {
      request(kind.value(), implementation.value(), waitId, site);
    } else {
      notes.mutexKind = kind.value();
      notes.mutexImplementation = implementation.value();
      notes.mutexSite = site;
    }
  }

  private void request(int kind, int implementation, WaitId waitId, long site) {
    int callback = Callback.MUTEX_ACQUIRE.value();
    Bridge.mutexRequest(tool, callback, kind, implementation, waitId.value(), site);
  }

  private void sendHeldRequest(OmptThread thread, WaitId waitId) {
    ThreadNotes notes = thread.isVirtual() ? threads.get(thread) : null;
    if (notes != null && notes.mutexKind != 0) {
      request(notes.mutexKind, notes.mutexImplementation, waitId, notes.mutexSite);
      notes.mutexKind = 0;
    }
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    sendHeldRequest(thread, waitId);
    change(Callback.MUTEX_ACQUIRED, thread, kind, waitId);
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    change(Callback.MUTEX_RELEASED, thread, kind, waitId);
  }

  private void change(Callback callback, OmptThread thread, MutexKind kind, WaitId waitId) {
    long site = siteFor(callback, thread);
    Bridge.mutexChange(tool, callback.value(), kind.value(), waitId.value(), site);
  }

  @Override
  public void nestLock(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    if (endpoint == Endpoint.BEGIN) {
      sendHeldRequest(thread, waitId);
    }
    Bridge.nestLock(tool, endpoint.value(), waitId.value(), siteFor(Callback.NEST_LOCK, thread));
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
    Bridge.taskFailed(tool, handleOf(task), failure.getClass().getName());
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    TaskNotes notes = tasks.get(producer);
    if (notes != null) {
      // A result can be read just before its task ends, so the live data comes first.
      long data = Bridge.taskData(notes.handle);
      Bridge.resultRead(tool, data != 0 ? data : notes.lastData);
    }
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
}
