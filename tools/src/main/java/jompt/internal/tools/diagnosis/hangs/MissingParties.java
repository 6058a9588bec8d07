package jompt.internal.tools.diagnosis.hangs;

import java.util.List;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.ompt.waits.BarrierView;
import jompt.ompt.waits.BarrierView.Absentee;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Tells who has not come to a barrier, and what they do instead. */
final class MissingParties {
  private static final int MAX_ABSENTEES = 4;

  private MissingParties() {}

  static Diagnosis diagnose(
      Scene scene, BarrierView barrier, List<ThreadView> waiters, Verdict verdict) {
    Draft draft =
        new Draft(Kind.BARRIER_MISSING_PARTY, List.of(barrier.barrier().id(), barrier.phase()))
            .about(waiters)
            .say(Sentences.about(waiters, waiter -> ""))
            .say(attendanceOf(barrier));
    int missing = Math.max(0, Math.min(barrier.parties() - barrier.arrived(), MAX_ABSENTEES));
    for (Absentee absentee : barrier.absentees().stream().limit(missing).toList()) {
      ThreadView thread = scene.thread(absentee.threadId());
      draft.say(whereaboutsOf(absentee, thread)).naming(List.of(absentee.name()));
      if (thread != null) {
        draft.at(thread.frames().stream().limit(1).toList());
        if (isHeldUp(thread)) {
          draft.say(Sentences.about(List.of(thread), unused -> ""));
        }
      }
    }
    return draft
        .say(verdict.sentenceAbout(waiters))
        .finish(verdict.isProof(), Scene.longestWait(waiters));
  }

  static String attendanceOf(BarrierView barrier) {
    String phase = barrier.phase() < 0 ? "" : " in phase " + barrier.phase();
    String verb = Words.verb(barrier.arrived(), " has", " have") + " arrived" + phase;
    return barrier.parties() < 0
        ? barrier.arrived() + verb + ", which is not enough."
        : barrier.arrived() + " of " + barrier.parties() + " parties" + verb + ".";
  }

  private static String whereaboutsOf(Absentee absentee, @Nullable ThreadView thread) {
    String start = Words.subject(absentee.name()) + " arrived in phase " + absentee.lastPhase();
    if (absentee.hasEnded()) {
      return start + " and ended without deregistering.";
    }
    if (thread != null && thread.waiting().kind() == WaitKind.IDLE) {
      return start + ", and is idle in its pool: its task ended without deregistering.";
    }
    return thread != null && !isHeldUp(thread) && !thread.frames().isEmpty()
        ? start + " and still runs, at " + thread.frames().get(0) + "."
        : start + " and has not come back.";
  }

  private static boolean isHeldUp(ThreadView thread) {
    WaitKind kind = thread.waiting().kind();
    return kind != WaitKind.NONE && kind != WaitKind.IDLE && kind != WaitKind.ENDED;
  }
}
