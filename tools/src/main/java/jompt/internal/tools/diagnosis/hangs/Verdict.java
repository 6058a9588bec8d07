package jompt.internal.tools.diagnosis.hangs;

import java.util.List;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;

/** Whether a hang is proven, and on what grounds. */
enum Verdict {
  /** The chain alone shows that nothing can end it. */
  CLOSED_CHAIN,
  /** Some other thread could end it in principle, but none can run. */
  NO_THREAD_CAN_RUN,
  /** It may still end. */
  SUSPECTED;

  boolean isProof() {
    return this != SUSPECTED;
  }

  String sentenceAbout(List<ThreadView> waiters) {
    return switch (this) {
      case CLOSED_CHAIN -> "This cannot end by itself.";
      case NO_THREAD_CAN_RUN -> "No other thread can run, so this cannot end by itself.";
      case SUSPECTED ->
          waiters.stream()
                  .anyMatch(
                      waiter ->
                          waiter.waiting().isTimed() && waiter.waiting().kind() != WaitKind.PARK)
              ? "A time limit will end this."
              : "Something else may yet end this.";
    };
  }
}
