package benchmarks.programs;

import jompt.ompt.MutexImplementation;
import jompt.ompt.MutexKind;
import jompt.ompt.OmptThread;
import jompt.ompt.Task;
import jompt.ompt.TaskStatus;
import jompt.ompt.Tool;
import jompt.ompt.WaitId;

/** Registers the callbacks of a lock pair and of a task, and does nothing in them. */
public final class EmptyTool implements Tool {
  @Override
  public void mutexAcquire(
      OmptThread thread, MutexKind kind, MutexImplementation implementation, WaitId waitId) {}

  @Override
  public void mutexAcquired(OmptThread thread, MutexKind kind, WaitId waitId) {}

  @Override
  public void mutexReleased(OmptThread thread, MutexKind kind, WaitId waitId) {}

  @Override
  public void taskCreate(OmptThread thread, Task parent, Task task, Object function) {}

  @Override
  public void taskSchedule(OmptThread thread, Task prior, TaskStatus status, Task next) {}
}
