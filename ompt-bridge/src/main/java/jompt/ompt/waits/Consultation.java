package jompt.ompt.waits;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import jompt.ompt.Ompt;
import org.jspecify.annotations.Nullable;

/** Asks the doctor from inside the JVM, as a test framework does when a test is stuck. */
public final class Consultation {
  private static volatile @Nullable Offer offer;

  private Consultation() {}

  /**
   * What the doctor says.
   *
   * @param text the findings with their stacks and advice, and then the other lasting waits
   * @param hasFindings whether it found anything wrong
   * @param provenThreadIds the threads that are in a proven hang, or held up behind one
   */
  public record Answer(String text, boolean hasFindings, Set<Long> provenThreadIds) {}

  /** Whoever answers. */
  public interface Examiner {
    /** Looks twice, {@code between} apart, on the calling thread. */
    Answer examine(Duration between) throws InterruptedException;
  }

  private record Offer(Ompt ompt, Examiner examiner) {}

  /**
   * Looks twice, {@code between} apart, and explains what has not moved. Call it from an
   * {@linkplain Ompt#newUnwatchedThread unwatched thread}: any other counts as one that could still
   * end a wait.
   *
   * @return nothing if no doctor runs in this agent
   */
  @SuppressWarnings("ReferenceEquality")
  public static Optional<Answer> ask(Ompt ompt, Duration between) throws InterruptedException {
    Offer current = offer;
    return current == null || current.ompt != ompt
        ? Optional.empty()
        : Optional.of(current.examiner.examine(between));
  }

  /** Says who answers for an agent from now on, or with null that nobody does. */
  public static void answerWith(Ompt ompt, @Nullable Examiner examiner) {
    offer = examiner == null ? null : new Offer(ompt, examiner);
  }
}
