package jompt.internal.inspection;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Clue;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/**
 * What the objects say about one thread's wait.
 *
 * @param isPending false if the thread has been released and has only yet to wake
 */
record Cause(
    WaitKind kind,
    @Nullable Awaited object,
    boolean isPending,
    List<Need> needs,
    List<Clue> clues) {
  Cause(WaitKind kind, @Nullable Awaited object, boolean isPending, List<Need> needs) {
    this(kind, object, isPending, needs, List.of());
  }

  /** Returns the cause of a wait that no object stands for. */
  static Cause plain(WaitKind kind) {
    return new Cause(kind, null, true, List.of());
  }

  boolean hasCertainNeed() {
    return hasNeed(Need::isCertain);
  }

  /** It uses no stream, for the reason that {@link CallStack} gives. */
  boolean hasNeed(Predicate<Need> test) {
    for (Need need : needs) {
      if (test.test(need)) {
        return true;
      }
    }
    return false;
  }

  Cause withNeed(Need need) {
    return new Cause(
        kind, object, isPending, Stream.concat(needs.stream(), Stream.of(need)).toList(), clues);
  }

  Cause withClues(List<Clue> found) {
    return new Cause(kind, object, isPending, needs, found);
  }
}
