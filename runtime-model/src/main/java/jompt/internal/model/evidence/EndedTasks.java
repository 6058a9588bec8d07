package jompt.internal.model.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.ompt.ExceptionCopy;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that have ended since the doctor last asked: the first few that returned, and the first
 * few that did not. Once a list is full, a further task costs one read.
 */
public final class EndedTasks {
  private static final int ROOM = 128;

  private final AtomicReferenceArray<@Nullable EndedTask> tasks =
      new AtomicReferenceArray<>(2 * ROOM);
  private final AtomicInteger returned = new AtomicInteger();
  private final AtomicInteger others = new AtomicInteger();

  public boolean hasRoomFor(EndedTask.Ending ending) {
    return countOf(ending).get() < ROOM;
  }

  public void add(
      EndedTask task, long threadId, EndedTask.Ending ending, @Nullable ExceptionCopy failure) {
    int position = hasRoomFor(ending) ? countOf(ending).getAndIncrement() : ROOM;
    if (position < ROOM) {
      task.threadId = threadId;
      task.ending = ending;
      task.failure = failure;
      tasks.set(ending == EndedTask.Ending.RETURNED ? position : ROOM + position, task);
    }
  }

  /** Returns them, those that returned first, and makes room for the next. */
  public List<EndedTask> take() {
    List<EndedTask> taken = new ArrayList<>();
    for (int slot = 0; slot < 2 * ROOM; slot++) {
      EndedTask task = tasks.get(slot) == null ? null : tasks.getAndSet(slot, null);
      if (task != null) {
        taken.add(task);
      }
    }
    returned.set(0);
    others.set(0);
    return taken;
  }

  private AtomicInteger countOf(EndedTask.Ending ending) {
    return ending == EndedTask.Ending.RETURNED ? returned : others;
  }
}
