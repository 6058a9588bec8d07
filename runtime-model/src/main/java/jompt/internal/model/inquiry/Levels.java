package jompt.internal.model.inquiry;

import java.util.Optional;
import jompt.internal.model.tasks.Run;
import jompt.internal.model.teams.JoinBarrier;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.ParallelInfo;
import jompt.ompt.TaskInfo;
import org.jspecify.annotations.Nullable;

/** Reads a thread's stack of scopes as OMPT's levels of tasks and regions. */
final class Levels {
  private Levels() {}

  static Optional<TaskInfo> task(ThreadRecord thread, int level) {
    int remaining = level;
    boolean inRuntime = false;
    boolean inJoinBarrier = false;
    for (Scope scope = thread.top(); scope != null && remaining >= 0; scope = beneath(scope)) {
      boolean isTask =
          scope.parent == null
              || scope instanceof Member
              || (scope instanceof Run run && run.isTracked());
      if (!isTask) {
        inRuntime |= scope.isRuntime();
        inJoinBarrier |= scope instanceof JoinBarrier;
        continue;
      }
      if (remaining-- == 0) {
        boolean root = scope.parent == null;
        boolean runsOwnCode = !root && !(scope instanceof Member && inJoinBarrier);
        RegionRecord region = scope.openRegion();
        Member member = scope.region == null ? null : scope.membershipOf(scope.region);
        int threadNum = member == null ? scope.thread.indexInPool : member.index;
        return Optional.of(
            new TaskInfo(
                scope.task, region, threadNum, runsOwnCode, inRuntime && (root || runsOwnCode)));
      }
      inRuntime = true;
      inJoinBarrier = false;
    }
    return Optional.empty();
  }

  static Optional<ParallelInfo> region(ThreadRecord thread, int level) {
    int remaining = level;
    for (Scope scope = thread.top(); scope != null && remaining >= 0; scope = beneath(scope)) {
      if (scope instanceof Member member && !member.team.hasEnded() && remaining-- == 0) {
        return Optional.of(new ParallelInfo(member.team, member.team.teamSize()));
      }
      if (scope.parent == null && remaining == 0) {
        return Optional.of(new ParallelInfo(null, scope.thread.leagueSize()));
      }
    }
    return Optional.empty();
  }

  /** Beneath a worker's implicit task come the scopes of the region's caller, on another thread. */
  private static @Nullable Scope beneath(Scope scope) {
    Scope caller =
        scope instanceof Member member && member.index != 0 && !member.isOfBarrier()
            ? member.team.caller
            : null;
    return caller != null ? caller : scope.parent;
  }
}
