package jompt.internal.nativetools;

import static jompt.internal.nativetools.Bridge.NO_HANDLE;
import static jompt.internal.nativetools.Bridge.NO_SITE;
import static jompt.internal.nativetools.Link.hasNativeStack;

import java.util.List;
import java.util.Set;
import jompt.ompt.Callback;
import jompt.ompt.CancelFlag;
import jompt.ompt.DataSlot;
import jompt.ompt.OmptThread;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.TaskStatus;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;

/** Passes on the events of explicit tasks, so that each is created once and ends once. */
final class TaskRelay {
  private static final CancelFlag[] CANCEL_FLAGS = CancelFlag.values();

  private final Link link;
  private final DataSlot<Task, Notes> tasks;

  /** What the C side has been told of one task. */
  static final class Notes {
    long handle;
    boolean hasStarted;
    boolean isOnNativeStack;

    /** The tool's data when the task ended, for a {@code result_read} that comes later. */
    volatile long lastData;
  }

  TaskRelay(Link link, ToolContext context) {
    this.link = link;
    this.tasks = context.newTaskSlot();
  }

  private long handleOf(Task task) {
    Notes notes = tasks.get(task);
    return notes == null ? NO_HANDLE : notes.handle;
  }

  Notes create(Task task) {
    int flags = TaskFlag.EXPLICIT.value();
    if (task.flags().contains(TaskFlag.UNDEFERRED)) {
      flags |= TaskFlag.UNDEFERRED.value();
    }
    boolean needsSite = link.wants(Callback.TASK_CREATE);
    long site = needsSite ? link.addressOf(task.site()) : NO_SITE;
    Notes notes = new Notes();
    tasks.set(task, notes);
    notes.handle = Bridge.taskCreate(link.tool, flags, task.hasDependences(), site);
    return notes;
  }

  void start(OmptThread thread, Task task) {
    Notes notes = tasks.get(task);
    if (notes == null || notes.handle == NO_HANDLE) {
      notes = create(task); // Its creation could not be shown, so it is shown now.
    }
    notes.hasStarted = true;
    if (hasNativeStack(thread)) {
      Bridge.taskRun(link.tool, notes.handle);
      notes.isOnNativeStack = true;
    }
  }

  void end(OmptThread thread, Task task, TaskStatus status) {
    Notes notes = tasks.get(task);
    if (notes == null || (notes.isOnNativeStack && !hasNativeStack(thread))) {
      return;
    }
    if (link.registered.contains(Callback.RESULT_READ)) {
      notes.lastData = Bridge.taskData(notes.handle);
    }
    if (!notes.hasStarted) {
      Bridge.taskDiscard(link.tool, notes.handle);
      return;
    }
    if (!notes.isOnNativeStack) {
      // It ran on a virtual thread, so the tool sees a run of no length.
      Bridge.taskRun(link.tool, notes.handle);
    }
    Bridge.taskComplete(link.tool, notes.handle, status.value());
  }

  void dependences(Task task, List<WaitId> in, WaitId out) {
    long[] futures = new long[in.size() + 1];
    for (int i = 0; i < in.size(); i++) {
      futures[i] = in.get(i).value();
    }
    futures[in.size()] = out.value();
    Bridge.dependences(link.tool, handleOf(task), futures);
  }

  void dependence(Task source, Task sink) {
    Bridge.taskDependence(link.tool, handleOf(source), handleOf(sink));
  }

  void cancel(OmptThread thread, Task task, Set<CancelFlag> flags) {
    long handle = handleOf(task);
    boolean isDiscard = flags.contains(CancelFlag.DISCARDED_TASK);
    if (isDiscard && handle == NO_HANDLE) {
      return;
    }
    int bits = 0;
    for (CancelFlag flag : CANCEL_FLAGS) {
      bits |= flags.contains(flag) ? flag.value() : 0;
    }
    long site = isDiscard ? NO_SITE : link.siteFor(Callback.CANCEL, thread);
    Bridge.cancel(link.tool, handle, bits, site);
  }

  void failed(Task task, Throwable failure) {
    Bridge.taskFailed(link.tool, handleOf(task), failure.getClass().getName());
  }

  void resultRead(Task producer) {
    Notes notes = tasks.get(producer);
    if (notes != null) {
      // A result can be read just before its task ends, so the live data comes first.
      long data = Bridge.taskData(notes.handle);
      Bridge.resultRead(link.tool, data != 0 ? data : notes.lastData);
    }
  }
}
