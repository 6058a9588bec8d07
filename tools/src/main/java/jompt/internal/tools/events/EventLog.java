package jompt.internal.tools.events;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jompt.ompt.Callback;
import jompt.ompt.CancelFlag;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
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
public final class EventLog implements Tool {
  private static final int COMMAND_IGNORED = 1;

  private final Path path;
  private final Duration patience;
  private final EventQueue queue;
  private @Nullable Runnable stopWriter;

  public EventLog(Path path) {
    this(path, Duration.ofSeconds(20));
  }

  /** {@code patience} is how long a file that takes no data may hold up the application. */
  EventLog(Path path, Duration patience) {
    this.path = path;
    this.patience = patience;
    queue = new EventQueue(patience);
  }

  @Override
  public String name() {
    return "events";
  }

  @Override
  public boolean initialize(ToolContext context) {
    LineFile file;
    try {
      file = new LineFile(new FileOutputStream(path.toFile()));
    } catch (IOException e) {
      context.warn("events: cannot write " + e.getMessage());
      return false;
    }
    loadWhatCallbacksUse();
    context.rewriteCallSites();
    EventWriter writer =
        new EventWriter(
            queue, file, reason -> context.warn("events: " + path + " is truncated: " + reason));
    Thread thread = context.ompt().newUnwatchedThread("jompt-events", writer);
    thread.start();
    stopWriter =
        () -> {
          writer.finish();
          if (!awaitEnd(thread)) {
            context.warn("events: " + path + " is incomplete: the file takes no more data");
          }
        };
    return true;
  }

  private void loadWhatCallbacksUse() {
    new EventQueue(patience).put(new Event(0, Callback.WAIT, 0L, 0, valuesOf(List.of())), false);
  }

  @Override
  public void finish() {
    if (stopWriter != null) {
      stopWriter.run();
    }
  }

  private boolean awaitEnd(Thread writer) {
    boolean interrupted = Thread.interrupted();
    try {
      writer.join(patience.toMillis());
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return !writer.isAlive();
  }

  @Override
  public void threadBegin(OmptThread thread, ThreadType type) {
    log(
        thread,
        Callback.THREAD_BEGIN,
        "type",
        type,
        "name",
        thread.javaThread().getName(),
        "virtual",
        thread.isVirtual(),
        "pool",
        idOf(thread.pool()));
  }

  @Override
  public void threadEnd(OmptThread thread) {
    log(thread, Callback.THREAD_END);
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    log(
        thread,
        Callback.PARALLEL_BEGIN,
        "parallel",
        region.id(),
        "task",
        encountering.id(),
        "site",
        region.site(),
        "requested",
        region.requestedSize(),
        "invoker",
        region.invoker(),
        "serialized",
        region.isSerialized());
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    log(
        thread,
        Callback.PARALLEL_END,
        "parallel",
        region.id(),
        "task",
        encountering.id(),
        "site",
        region.site());
  }

  @Override
  public void implicitTask(
      OmptThread thread,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      int size,
      int index) {
    log(
        thread,
        Callback.IMPLICIT_TASK,
        "endpoint",
        endpoint,
        "parallel",
        idOf(region),
        "task",
        task.id(),
        "size",
        size,
        "index",
        index,
        "flags",
        task.flags());
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    log(
        thread,
        Callback.TASK_CREATE,
        "task",
        task.id(),
        "parent",
        parent.id(),
        "flags",
        task.flags(),
        "site",
        task.site(),
        "parallel",
        idOf(task.region()),
        "pool",
        idOf(task.pool()),
        "function",
        function.getClass().getName());
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    log(thread, Callback.TASK_SCHEDULE, "prior", prior.id(), "status", status, "next", next.id());
  }

  @Override
  public void dependences(OmptThread thread, Task task, List<WaitId> in, WaitId out) {
    log(thread, Callback.DEPENDENCES, "task", task.id(), "in", valuesOf(in), "out", out.value());
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    log(thread, Callback.TASK_DEPENDENCE, "source", source.id(), "sink", sink.id());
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
    log(
        thread,
        Callback.WORK,
        "endpoint",
        endpoint,
        "kind",
        kind,
        "parallel",
        idOf(region),
        "task",
        task.id(),
        "count",
        count);
  }

  @Override
  public void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {
    log(thread, Callback.DISPATCH, "kind", kind, "parallel", idOf(region), "task", task.id());
  }

  @Override
  public void masked(OmptThread thread, Endpoint endpoint, @Nullable Region region, Task task) {
    log(thread, Callback.MASKED, "endpoint", endpoint, "parallel", idOf(region), "task", task.id());
  }

  @Override
  public void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {
    log(thread, Callback.CANCEL, "task", task.id(), "flags", flags);
  }

  @Override
  public void lockInit(OmptThread thread, MutexKind kind, WaitId waitId) {
    log(thread, Callback.LOCK_INIT, "kind", kind, "wait_id", waitId.value(), "name", waitId.name());
  }

  @Override
  public void lockDestroy(OmptThread thread, MutexKind kind, WaitId waitId) {
    log(thread, Callback.LOCK_DESTROY, "kind", kind, "wait_id", waitId.value());
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    log(
        thread,
        Callback.MUTEX_ACQUIRE,
        "kind",
        kind,
        "wait_id",
        waitId.value(),
        "site",
        thread.site(),
        "impl",
        implementation);
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    log(
        thread,
        Callback.MUTEX_ACQUIRED,
        "kind",
        kind,
        "wait_id",
        waitId.value(),
        "site",
        thread.site());
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    log(
        thread,
        Callback.MUTEX_RELEASED,
        "kind",
        kind,
        "wait_id",
        waitId.value(),
        "site",
        thread.site());
  }

  @Override
  public void nestLock(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    log(thread, Callback.NEST_LOCK, "endpoint", endpoint, "wait_id", waitId.value());
  }

  @Override
  public void poolBegin(OmptThread thread, Pool pool) {
    log(thread, Callback.POOL_BEGIN, "pool", pool.id(), "name", pool.name());
  }

  @Override
  public void poolEnd(OmptThread thread, Pool pool) {
    log(thread, Callback.POOL_END, "pool", pool.id());
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    log(thread, Callback.WAIT, "endpoint", endpoint, "state", state, "wait_id", waitId.value());
  }

  @Override
  public void taskFailed(OmptThread thread, Task task, @Nullable Object future, Throwable failure) {
    log(thread, Callback.TASK_FAILED, "task", task.id(), "exception", failure.getClass().getName());
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    log(thread, Callback.RESULT_READ, "task", producer.id());
  }

  @Override
  public void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {
    log(
        thread,
        Callback.BARRIER_ARRIVE,
        "wait_id",
        barrier.value(),
        "phase",
        phase,
        "deregisters",
        deregisters);
  }

  @Override
  public void barrierRegister(OmptThread thread, WaitId barrier, int parties) {
    log(thread, Callback.BARRIER_REGISTER, "wait_id", barrier.value(), "parties", parties);
  }

  @Override
  public void completerCount(OmptThread thread, long completerId, boolean last) {
    log(thread, Callback.COMPLETER_COUNT, "completer", completerId, "last", last);
  }

  /** Logs the command, so that an application can mark its phases with a string argument. */
  @Override
  public int controlTool(int command, int modifier, @Nullable Object argument) {
    String text = argument instanceof String string ? string : "";
    Event event =
        new Event(
            Thread.currentThread().getId(),
            Callback.CONTROL_TOOL,
            "command",
            command,
            "modifier",
            modifier,
            "argument",
            text);
    queue.put(event, /* mayBeVirtual= */ true);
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
    log(
        thread,
        callback,
        "endpoint",
        endpoint,
        "kind",
        kind,
        "parallel",
        idOf(region),
        "task",
        task.id(),
        "wait_id",
        waitId.value());
  }

  private void log(OmptThread thread, Callback callback, Object... fields) {
    queue.put(new Event(thread.id(), callback, fields), thread.isVirtual());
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
