package jompt.ompt.waits;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread waits for.
 *
 * @param kind the kind of wait
 * @param object what is awaited, if that is known
 * @param token stays the same for as long as this one wait lasts
 * @param isTimed whether time alone will end it
 * @param isSettled whether it lasted through the whole inspection, and has not been released
 * @param needs all of these must be met before it can end. Empty if any thread might end it.
 * @param nanos for how long the inspector has seen it last. Sleeps in a row count as one, and for a
 *     thread that runs it is the time since it was last seen to wait.
 * @param clues reasons to think that nobody will end it
 */
public record WaitView(
    WaitKind kind,
    @Nullable Awaited object,
    long token,
    boolean isTimed,
    boolean isSettled,
    List<Need> needs,
    long nanos,
    List<Clue> clues) {
  /** Of a thread that runs. */
  public static final WaitView NONE = new WaitView(WaitKind.NONE, null, 0, false, false, List.of());

  /** Of a thread that has ended. */
  public static final WaitView ENDED =
      new WaitView(WaitKind.ENDED, null, 0, false, true, List.of());

  /** Creates a wait that has only just been seen, and has no clues. */
  public WaitView(
      WaitKind kind,
      @Nullable Awaited object,
      long token,
      boolean isTimed,
      boolean isSettled,
      List<Need> needs) {
    this(kind, object, token, isTimed, isSettled, needs, 0, List.of());
  }
}
