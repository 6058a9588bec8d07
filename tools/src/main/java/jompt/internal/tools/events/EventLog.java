package jompt.internal.tools.events;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jompt.internal.tools.files.OutputKind;
import jompt.internal.tools.files.StreamedFile;
import jompt.internal.tools.text.Printable;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.Callback;
import jompt.ompt.CancelFlag;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
import jompt.ompt.LockUse;
import jompt.ompt.MemoryUse;
import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.OmptThread;
import jompt.ompt.Pool;
import jompt.ompt.Region;
import jompt.ompt.SyncKind;
import jompt.ompt.Task;
import jompt.ompt.TaskStatus;
import jompt.ompt.ThreadState;
import jompt.ompt.ThreadType;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/** Writes every callback to a file as JSON Lines. It slows the application rather than lose one. */
@SuppressWarnings("NullAway.Init") // The rest comes with initialize, before any callback.
public final class EventLog implements Tool {
  private static final int COMMAND_IGNORED = 1;

  private static final int BYTES_PER_EVENT = 200;
  private static final int MOST_QUEUED = 1 << 14;
  private static final int LONGEST_ARGUMENT = 1_000;

  private final Path wanted;
  private final long maxBytes;
  private final Duration patience;
  private ToolContext context;
  private StreamedFile file;
  private EventQueue queue;
  private EventWriter writer;
  private Thread writerThread;

  /**
   * Creates the tool. It opens its file when it is initialized, and ends it at {@code maxBytes}.
   */
  public EventLog(Path wanted, long maxBytes) {
    this(wanted, maxBytes, Duration.ofSeconds(20));
  }

  /** {@code patience} is how long a file that takes no data may hold up the application. */
  EventLog(Path wanted, long maxBytes, Duration patience) {
    this.wanted = wanted;
    this.maxBytes = maxBytes;
    this.patience = patience;
  }

  @Override
  public String name() {
    return "events";
  }

  @Override
  public boolean initialize(ToolContext context) {
    this.context = context;
    try {
      file = StreamedFile.create(wanted, OutputKind.EVENT_LOG, maxBytes, context::warn);
    } catch (IOException refused) {
      context.warn(String.valueOf(refused.getMessage()));
      return false;
    }
    loadWhatCallbacksUse();
    long affordable = Long.highestOneBit(MemoryUse.OUTPUT.bytes() / 3 / BYTES_PER_EVENT);
    queue = new EventQueue((int) Math.min(MOST_QUEUED, affordable), patience, file.lacksReader());
    writer =
        new EventWriter(
            queue,
            new LineFile(file),
            reason -> context.warn("events: " + file.name() + " is truncated: " + reason));
    writerThread = context.ompt().newUnwatchedThread("jompt-events", writer);
    writerThread.start();
    context.rewriteCallSites();
    return true;
  }

  private static void loadWhatCallbacksUse() {
    Event rehearsal =
        new Event(0, false, Callback.WAIT)
            .with(Printable.cut("", 1), 0L)
            .with("", 0)
            .with("", valuesOf(List.of()));
    new EventQueue(2, Duration.ZERO, false).put(rehearsal);
  }

  @Override
  public void finish() {
    writer.finish();
    if (file.lacksReader()
        && !Threads.awaitEnd(writerThread, EventQueue.PATIENCE_WITHOUT_READER)
        && file.lacksReader()) {
      queue.abandon(EventQueue.NO_READER);
      file.stopAwaitingReader();
    }
    if (!Threads.awaitEnd(writerThread, patience)) {
      context.warn("events: " + file.name() + " is incomplete: the file takes no more data");
    }
    file.release();
  }

  @Override
  public void threadBegin(OmptThread thread, ThreadType type) {
    queue.put(
        new Event(thread, Callback.THREAD_BEGIN)
            .with("type", type)
            .with("name", Printable.cut(thread.javaThread().getName(), Printable.LONGEST_NAME))
            .with("virtual", thread.isVirtual())
            .with("pool", idOf(thread.pool())));
  }

  @Override
  public void threadEnd(OmptThread thread) {
    queue.put(new Event(thread, Callback.THREAD_END));
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    queue.put(
        new Event(thread, Callback.PARALLEL_BEGIN)
            .with("parallel", region.id())
            .with("task", encountering.id())
            .with("site", region.site())
            .with("requested", region.requestedSize())
            .with("invoker", region.invoker())
            .with("serialized", region.isSerialized()));
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    queue.put(
        new Event(thread, Callback.PARALLEL_END)
            .with("parallel", region.id())
            .with("task", encountering.id())
            .with("site", region.site()));
  }

  @Override
  public void implicitTask(
      OmptThread thread,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      int size,
      int index) {
    queue.put(
        new Event(thread, Callback.IMPLICIT_TASK)
            .with("endpoint", endpoint)
            .with("parallel", idOf(region))
            .with("task", task.id())
            .with("size", size)
            .with("index", index)
            .with("flags", task.flags()));
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    queue.put(
        new Event(thread, Callback.TASK_CREATE)
            .with("task", task.id())
            .with("parent", parent.id())
            .with("flags", task.flags())
            .with("site", task.site())
            .with("parallel", idOf(task.region()))
            .with("pool", idOf(task.pool()))
            .with("function", function.getClass().getName()));
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    queue.put(
        new Event(thread, Callback.TASK_SCHEDULE)
            .with("prior", prior.id())
            .with("status", status)
            .with("next", next.id()));
  }

  @Override
  public void dependences(OmptThread thread, Task task, List<WaitId> in, WaitId out) {
    queue.put(
        new Event(thread, Callback.DEPENDENCES)
            .with("task", task.id())
            .with("in", valuesOf(in))
            .with("out", out.value()));
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    queue.put(
        new Event(thread, Callback.TASK_DEPENDENCE)
            .with("source", source.id())
            .with("sink", sink.id()));
  }

  @Override
  public void syncRegion(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    logSync(thread, Callback.SYNC_REGION, kind, endpoint, region, task, waitId);
  }

  @Override
  public void syncRegionWait(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    logSync(thread, Callback.SYNC_REGION_WAIT, kind, endpoint, region, task, waitId);
  }

  @Override
  public void work(
      OmptThread thread,
      WorkKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      long count) {
    queue.put(
        new Event(thread, Callback.WORK)
            .with("endpoint", endpoint)
            .with("kind", kind)
            .with("parallel", idOf(region))
            .with("task", task.id())
            .with("count", count));
  }

  @Override
  public void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {
    queue.put(
        new Event(thread, Callback.DISPATCH)
            .with("kind", kind)
            .with("parallel", idOf(region))
            .with("task", task.id()));
  }

  @Override
  public void masked(OmptThread thread, Endpoint endpoint, @Nullable Region region, Task task) {
    queue.put(
        new Event(thread, Callback.MASKED)
            .with("endpoint", endpoint)
            .with("parallel", idOf(region))
            .with("task", task.id()));
  }

  @Override
  public void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {
    queue.put(new Event(thread, Callback.CANCEL).with("task", task.id()).with("flags", flags));
  }

  @Override
  public void lockInit(OmptThread thread, MutexKind kind, WaitId waitId) {
    queue.put(mutexEvent(thread, Callback.LOCK_INIT, kind, waitId).with("name", waitId.name()));
  }

  @Override
  public void lockDestroy(OmptThread thread, MutexKind kind, WaitId waitId) {
    queue.put(mutexEvent(thread, Callback.LOCK_DESTROY, kind, waitId));
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    queue.put(
        mutexEvent(thread, Callback.MUTEX_ACQUIRE, kind, waitId)
            .with("site", thread.site())
            .with("impl", implementation));
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    queue.put(
        mutexEvent(thread, Callback.MUTEX_ACQUIRED, kind, waitId).with("site", thread.site()));
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    queue.put(
        mutexEvent(thread, Callback.MUTEX_RELEASED, kind, waitId).with("site", thread.site()));
  }

  @Override
  public void nestLock(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    queue.put(
        new Event(thread, Callback.NEST_LOCK)
            .with("endpoint", endpoint)
            .with("wait_id", waitId.value()));
  }

  @Override
  public void poolBegin(OmptThread thread, Pool pool) {
    queue.put(
        new Event(thread, Callback.POOL_BEGIN).with("pool", pool.id()).with("name", pool.name()));
  }

  @Override
  public void poolEnd(OmptThread thread, Pool pool) {
    queue.put(new Event(thread, Callback.POOL_END).with("pool", pool.id()));
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    queue.put(
        new Event(thread, Callback.WAIT)
            .with("endpoint", endpoint)
            .with("state", state)
            .with("wait_id", waitId.value()));
  }

  @Override
  public void taskFailed(OmptThread thread, Task task, @Nullable Object future, Throwable failure) {
    queue.put(
        new Event(thread, Callback.TASK_FAILED)
            .with("task", task.id())
            .with("exception", failure.getClass().getName()));
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    queue.put(new Event(thread, Callback.RESULT_READ).with("task", producer.id()));
  }

  @Override
  public void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {
    queue.put(
        new Event(thread, Callback.BARRIER_ARRIVE)
            .with("wait_id", barrier.value())
            .with("phase", phase)
            .with("deregisters", deregisters));
  }

  @Override
  public void barrierRegister(OmptThread thread, WaitId barrier, int parties) {
    queue.put(
        new Event(thread, Callback.BARRIER_REGISTER)
            .with("wait_id", barrier.value())
            .with("parties", parties));
  }

  @Override
  public void completerCount(OmptThread thread, long completerId, boolean last) {
    queue.put(
        new Event(thread, Callback.COMPLETER_COUNT)
            .with("completer", completerId)
            .with("last", last));
  }

  @Override
  public void lockNesting(OmptThread thread, List<LockUse> held, LockUse wanted) {
    List<WaitId> locks = new ArrayList<>(held.size());
    for (int i = 0; i < held.size(); i++) {
      locks.add(held.get(i).lock());
    }
    queue.put(
        new Event(thread, Callback.LOCK_NESTING)
            .with("held", valuesOf(locks))
            .with("wait_id", wanted.lock().value()));
  }

  @Override
  public void resourceTaken(OmptThread thread, WaitId resource, int units) {
    queue.put(
        new Event(thread, Callback.RESOURCE_TAKEN)
            .with("wait_id", resource.value())
            .with("units", units));
  }

  @Override
  public void resourceReturned(OmptThread thread, WaitId resource, int units) {
    queue.put(
        new Event(thread, Callback.RESOURCE_RETURNED)
            .with("wait_id", resource.value())
            .with("units", units));
  }

  @Override
  public void threadStart(OmptThread thread, OmptThread started) {
    queue.put(new Event(thread, Callback.THREAD_START).with("started", started.id()));
  }

  @Override
  public void handOff(OmptThread thread, Endpoint endpoint, WaitId object) {
    queue.put(
        new Event(thread, Callback.HAND_OFF)
            .with("endpoint", endpoint)
            .with("wait_id", object.value()));
  }

  @Override
  public void streamSize(OmptThread thread, long elements) {
    queue.put(new Event(thread, Callback.STREAM_SIZE).with("elements", elements));
  }

  /** Logs the command, so that an application can mark its phases with a string argument. */
  @Override
  public int controlTool(int command, int modifier, @Nullable Object argument) {
    String text = argument instanceof String string ? Printable.cut(string, LONGEST_ARGUMENT) : "";
    OmptThread caller = context.ompt().getThreadData(Thread.currentThread()).orElse(null);
    queue.put(
        new Event(caller == null ? 0 : caller.id(), /* mayBeVirtual= */ true, Callback.CONTROL_TOOL)
            .with("command", command)
            .with("modifier", modifier)
            .with("argument", text));
    return COMMAND_IGNORED;
  }

  private void logSync(
      OmptThread thread,
      Callback callback,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    queue.put(
        new Event(thread, callback)
            .with("endpoint", endpoint)
            .with("kind", kind)
            .with("parallel", idOf(region))
            .with("task", task.id())
            .with("wait_id", waitId.value()));
  }

  private static Event mutexEvent(
      OmptThread thread, Callback callback, MutexKind kind, WaitId waitId) {
    return new Event(thread, callback).with("kind", kind).with("wait_id", waitId.value());
  }

  private static long idOf(@Nullable Region region) {
    return region == null ? 0 : region.id();
  }

  private static long idOf(@Nullable Pool pool) {
    return pool == null ? 0 : pool.id();
  }

  private static List<Long> valuesOf(List<WaitId> waitIds) {
    List<Long> values = new ArrayList<>(waitIds.size());
    for (int i = 0; i < waitIds.size(); i++) {
      values.add(waitIds.get(i).value());
    }
    return values;
  }
}
