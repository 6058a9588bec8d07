package jompt.internal.model.teams;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Frames;
import jompt.ompt.Site;

/** A thread's frames in its current task, followed by those of its region's caller. */
public final class LogicalStacks {
  private static final int MAX_FRAMES = 64;

  /** So many tasks, one inside the other, have more frames than a walk looks at. */
  private static final int MAX_NESTED_TASKS = 128;

  private LogicalStacks() {}

  @DontInline
  public static List<Site> of(ThreadRecord thread, boolean isInCallback) {
    // Undeferred tasks and a region's root were called by the frames beneath, so go on past them.
    int boundariesToPass = 0;
    Scope scope = thread.top();
    while (scope != null && !scope.isTrackedSubmission()) {
      if (scope.isForkJoinRunByCaller()) {
        boundariesToPass++;
      }
      scope = boundariesToPass < MAX_NESTED_TASKS ? scope.parent : null;
    }
    int boundaries = scope == null ? Stacks.NO_BOUNDARY : boundariesToPass;
    List<Site> frames =
        new ArrayList<>(
            thread.thread == Thread.currentThread()
                ? Stacks.upToTask(
                    MAX_FRAMES, thread.model.platform::isTaskBoundary, boundaries, isInCallback)
                : framesOf(thread.model, thread.thread, boundaries));
    RegionRecord region = scope == null ? null : scope.openRegion();
    if (region != null) {
      frames.addAll(region.callers());
    }
    return List.copyOf(frames.subList(0, Math.min(frames.size(), 2 * MAX_FRAMES)));
  }

  /** Returns any thread's frames outside the JDK, up to where a pool has called a task. */
  public static List<Site> framesOf(Model model, Thread thread, int boundariesToPass) {
    List<StackTraceElement> stack = model.probes.stackOf(thread);
    int end = 0;
    int passed = 0;
    while (end < stack.size()
        && !(model.platform.isTaskBoundary(
                stack.get(end).getClassName(), stack.get(end).getMethodName())
            && passed++ == boundariesToPass)) {
      end++;
    }
    List<Site> frames = Frames.outsideRuntime(stack.subList(0, end));
    return frames.subList(0, Math.min(frames.size(), MAX_FRAMES));
  }
}
