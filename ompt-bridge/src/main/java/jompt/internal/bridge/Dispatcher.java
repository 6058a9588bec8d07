package jompt.internal.bridge;

import java.util.List;
import java.util.Set;
import jompt.ompt.Callback;
import jompt.ompt.Callbacks;
import jompt.ompt.CancelFlag;
import jompt.ompt.DispatchKind;
import jompt.ompt.Endpoint;
import jompt.ompt.LockUse;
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
import jompt.ompt.WaitId;
import jompt.ompt.WorkKind;
import org.jspecify.annotations.Nullable;

/**
 * Hands each event to the tools that want it, and keeps their faults from the application.
 *
 * <p>Each callback has its own loop, so that each has its own call site for the JIT to inline.
 */
public final class Dispatcher implements Callbacks {
  private static final int NO_TOOL = -2;
  private static final int NO_CALLBACK = -1;
  private static final int IGNORED = 1;

  private final ToolRegistry tools;
  private final Tool[][] listeners;

  public Dispatcher(ToolRegistry tools) {
    this.tools = tools;
    this.listeners = tools.listeners;
  }

  @SuppressWarnings("EnumOrdinal") // See ToolRegistry.
  private Tool[] listening(Callback callback) {
    return listeners[callback.ordinal()];
  }

  /**
   * Returns whether any tool listens, so that an event that is costly to describe can be skipped.
   */
  public boolean wants(Callback callback) {
    return listening(callback).length != 0;
  }

  public boolean wantsSyncRegions() {
    return wants(Callback.SYNC_REGION) || wants(Callback.SYNC_REGION_WAIT);
  }

  @Override
  public int controlTool(int command, int modifier, @Nullable Object argument) {
    int answer = tools.isEmpty() ? NO_TOOL : NO_CALLBACK;
    for (Tool tool : listening(Callback.CONTROL_TOOL)) {
      try {
        int own = tool.controlTool(command, modifier, argument);
        if (answer == NO_CALLBACK || answer == IGNORED) {
          answer = own;
        }
      } catch (Throwable fault) {
        tools.failed(tool, Callback.CONTROL_TOOL, fault);
      }
    }
    return answer;
  }

  @Override
  public void threadBegin(OmptThread thread, ThreadType type) {
    for (Tool tool : listening(Callback.THREAD_BEGIN)) {
      try {
        tool.threadBegin(thread, type);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.THREAD_BEGIN, fault);
      }
    }
  }

  @Override
  public void threadEnd(OmptThread thread) {
    for (Tool tool : listening(Callback.THREAD_END)) {
      try {
        tool.threadEnd(thread);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.THREAD_END, fault);
      }
    }
  }

  @Override
  public void parallelBegin(OmptThread thread, Task encountering, Region region) {
    for (Tool tool : listening(Callback.PARALLEL_BEGIN)) {
      try {
        tool.parallelBegin(thread, encountering, region);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.PARALLEL_BEGIN, fault);
      }
    }
  }

  @Override
  public void parallelEnd(OmptThread thread, Task encountering, Region region) {
    for (Tool tool : listening(Callback.PARALLEL_END)) {
      try {
        tool.parallelEnd(thread, encountering, region);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.PARALLEL_END, fault);
      }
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
    for (Tool tool : listening(Callback.IMPLICIT_TASK)) {
      try {
        tool.implicitTask(thread, endpoint, region, task, size, index);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.IMPLICIT_TASK, fault);
      }
    }
  }

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {
    for (Tool tool : listening(Callback.TASK_CREATE)) {
      try {
        tool.taskCreate(thread, parent, task, function);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.TASK_CREATE, fault);
      }
    }
  }

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {
    for (Tool tool : listening(Callback.TASK_SCHEDULE)) {
      try {
        tool.taskSchedule(thread, prior, status, next);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.TASK_SCHEDULE, fault);
      }
    }
  }

  @Override
  public void dependences(OmptThread thread, Task task, List<WaitId> in, WaitId out) {
    for (Tool tool : listening(Callback.DEPENDENCES)) {
      try {
        tool.dependences(thread, task, in, out);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.DEPENDENCES, fault);
      }
    }
  }

  @Override
  public void taskDependence(OmptThread thread, Task source, Task sink) {
    for (Tool tool : listening(Callback.TASK_DEPENDENCE)) {
      try {
        tool.taskDependence(thread, source, sink);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.TASK_DEPENDENCE, fault);
      }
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
    for (Tool tool : listening(Callback.SYNC_REGION)) {
      try {
        tool.syncRegion(thread, kind, endpoint, region, task, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.SYNC_REGION, fault);
      }
    }
  }

  @Override
  public void syncRegionWait(
      OmptThread thread,
      SyncKind kind,
      Endpoint endpoint,
      @Nullable Region region,
      Task task,
      WaitId waitId) {
    for (Tool tool : listening(Callback.SYNC_REGION_WAIT)) {
      try {
        tool.syncRegionWait(thread, kind, endpoint, region, task, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.SYNC_REGION_WAIT, fault);
      }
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
    for (Tool tool : listening(Callback.WORK)) {
      try {
        tool.work(thread, kind, endpoint, region, task, count);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.WORK, fault);
      }
    }
  }

  @Override
  public void dispatch(OmptThread thread, DispatchKind kind, @Nullable Region region, Task task) {
    for (Tool tool : listening(Callback.DISPATCH)) {
      try {
        tool.dispatch(thread, kind, region, task);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.DISPATCH, fault);
      }
    }
  }

  @Override
  public void masked(OmptThread thread, Endpoint endpoint, @Nullable Region region, Task task) {
    for (Tool tool : listening(Callback.MASKED)) {
      try {
        tool.masked(thread, endpoint, region, task);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.MASKED, fault);
      }
    }
  }

  @Override
  public void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {
    for (Tool tool : listening(Callback.CANCEL)) {
      try {
        tool.cancel(thread, task, flags);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.CANCEL, fault);
      }
    }
  }

  @Override
  public void lockInit(OmptThread thread, MutexKind kind, WaitId waitId) {
    for (Tool tool : listening(Callback.LOCK_INIT)) {
      try {
        tool.lockInit(thread, kind, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.LOCK_INIT, fault);
      }
    }
  }

  @Override
  public void lockDestroy(OmptThread thread, MutexKind kind, WaitId waitId) {
    for (Tool tool : listening(Callback.LOCK_DESTROY)) {
      try {
        tool.lockDestroy(thread, kind, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.LOCK_DESTROY, fault);
      }
    }
  }

  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {
    for (Tool tool : listening(Callback.MUTEX_ACQUIRE)) {
      try {
        tool.mutexAcquire(thread, kind, implementation, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.MUTEX_ACQUIRE, fault);
      }
    }
  }

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {
    for (Tool tool : listening(Callback.MUTEX_ACQUIRED)) {
      try {
        tool.mutexAcquired(thread, kind, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.MUTEX_ACQUIRED, fault);
      }
    }
  }

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {
    for (Tool tool : listening(Callback.MUTEX_RELEASED)) {
      try {
        tool.mutexReleased(thread, kind, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.MUTEX_RELEASED, fault);
      }
    }
  }

  @Override
  public void nestLock(OmptThread thread, Endpoint endpoint, WaitId waitId) {
    for (Tool tool : listening(Callback.NEST_LOCK)) {
      try {
        tool.nestLock(thread, endpoint, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.NEST_LOCK, fault);
      }
    }
  }

  @Override
  public void poolBegin(OmptThread thread, Pool pool) {
    for (Tool tool : listening(Callback.POOL_BEGIN)) {
      try {
        tool.poolBegin(thread, pool);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.POOL_BEGIN, fault);
      }
    }
  }

  @Override
  public void poolEnd(OmptThread thread, Pool pool) {
    for (Tool tool : listening(Callback.POOL_END)) {
      try {
        tool.poolEnd(thread, pool);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.POOL_END, fault);
      }
    }
  }

  @Override
  public void waiting(OmptThread thread, Endpoint endpoint, ThreadState state, WaitId waitId) {
    for (Tool tool : listening(Callback.WAIT)) {
      try {
        tool.waiting(thread, endpoint, state, waitId);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.WAIT, fault);
      }
    }
  }

  @Override
  public void taskFailed(OmptThread thread, Task task, @Nullable Object future, Throwable failure) {
    for (Tool tool : listening(Callback.TASK_FAILED)) {
      try {
        tool.taskFailed(thread, task, future, failure);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.TASK_FAILED, fault);
      }
    }
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    for (Tool tool : listening(Callback.RESULT_READ)) {
      try {
        tool.resultRead(thread, producer);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.RESULT_READ, fault);
      }
    }
  }

  @Override
  public void barrierArrive(OmptThread thread, WaitId barrier, int phase, boolean deregisters) {
    for (Tool tool : listening(Callback.BARRIER_ARRIVE)) {
      try {
        tool.barrierArrive(thread, barrier, phase, deregisters);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.BARRIER_ARRIVE, fault);
      }
    }
  }

  @Override
  public void barrierRegister(OmptThread thread, WaitId barrier, int parties) {
    for (Tool tool : listening(Callback.BARRIER_REGISTER)) {
      try {
        tool.barrierRegister(thread, barrier, parties);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.BARRIER_REGISTER, fault);
      }
    }
  }

  @Override
  public void completerCount(OmptThread thread, long completerId, boolean last) {
    for (Tool tool : listening(Callback.COMPLETER_COUNT)) {
      try {
        tool.completerCount(thread, completerId, last);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.COMPLETER_COUNT, fault);
      }
    }
  }

  @Override
  public void lockNesting(OmptThread thread, List<LockUse> held, LockUse wanted) {
    for (Tool tool : listening(Callback.LOCK_NESTING)) {
      try {
        tool.lockNesting(thread, held, wanted);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.LOCK_NESTING, fault);
      }
    }
  }

  @Override
  public void resourceTaken(OmptThread thread, WaitId resource, int units) {
    for (Tool tool : listening(Callback.RESOURCE_TAKEN)) {
      try {
        tool.resourceTaken(thread, resource, units);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.RESOURCE_TAKEN, fault);
      }
    }
  }

  @Override
  public void resourceReturned(OmptThread thread, WaitId resource, int units) {
    for (Tool tool : listening(Callback.RESOURCE_RETURNED)) {
      try {
        tool.resourceReturned(thread, resource, units);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.RESOURCE_RETURNED, fault);
      }
    }
  }

  @Override
  public void threadStart(OmptThread thread, OmptThread started) {
    for (Tool tool : listening(Callback.THREAD_START)) {
      try {
        tool.threadStart(thread, started);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.THREAD_START, fault);
      }
    }
  }

  @Override
  public void handOff(OmptThread thread, Endpoint endpoint, WaitId object) {
    for (Tool tool : listening(Callback.HAND_OFF)) {
      try {
        tool.handOff(thread, endpoint, object);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.HAND_OFF, fault);
      }
    }
  }

  @Override
  public void streamSize(OmptThread thread, long elements) {
    for (Tool tool : listening(Callback.STREAM_SIZE)) {
      try {
        tool.streamSize(thread, elements);
      } catch (Throwable fault) {
        tools.failed(tool, Callback.STREAM_SIZE, fault);
      }
    }
  }
}
