package jompt.internal.tools.profile.workspan;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Which timed task one thread is in. Only that thread uses it. */
final class ThreadRun {
  /** A timed task that lies beneath the implicit task with the given id. */
  private record Covered(long implicitTaskId, TaskRun task) {}

  private final long threadId;
  private final ArrayDeque<Covered> covered = new ArrayDeque<>(0);
  private @Nullable Member lastMember;
  private @Nullable TaskRun current;

  ThreadRun(long threadId) {
    this.threadId = threadId;
  }

  @Nullable TaskRun current() {
    return current;
  }

  /** Lets the thread begin a task, and returns false if the task's team has no room for it. */
  boolean begin(TaskRun task) {
    Member member = lastMember;
    if (member == null || member.region != task.region) {
      member = task.region.memberFor(threadId);
      lastMember = member;
    }
    if (member != null) {
      task.begin(member);
    }
    return member != null;
  }

  void switchTo(@Nullable TaskRun next, long now) {
    if (current != null) {
      current.pause(now);
    }
    current = next;
    if (next != null) {
      next.resume(now);
    }
  }

  /** Suspends the current task while the thread is a member of another team. */
  void cover(long implicitTaskId, long now) {
    if (current != null) {
      covered.push(new Covered(implicitTaskId, current));
      switchTo(null, now);
    }
  }

  void uncover(long implicitTaskId, long now) {
    Covered top = covered.peek();
    if (top != null && top.implicitTaskId() == implicitTaskId) {
      switchTo(covered.pop().task(), now);
    }
  }
}
