package jompt.internal.rules.pools;

import jompt.internal.model.locks.Exclusion;
import jompt.internal.model.teams.Worksharing;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.ompt.MutexKind;
import org.jspecify.annotations.Nullable;

/** The chunks, turns and short circuits of a parallel stream. Its region is a fork/join task's. */
@Rule(name = "parallel_stream", target = "java.util.stream.AbstractPipeline")
public final class ParallelStreamRule {
  private ParallelStreamRule() {}

  @Before(
      method = {"copyInto", "copyIntoWithCancel"},
      needs = Needs.TASKS)
  public static @Nullable Scope chunk(ThreadRecord thread) {
    return Worksharing.streamChunk(thread);
  }

  @Before(
      in = "java.util.stream.AbstractShortCircuitTask",
      method = {"shortCircuit", "cancelLaterNodes"},
      needs = Needs.TASKS)
  public static void shortCircuits(ThreadRecord thread) {
    Worksharing.shortCircuit(thread);
  }

  /** Only a leaf has elements, buffered or still to come; the other nodes just pass the turn on. */
  @Before(
      in = "java.util.stream.ForEachOps$ForEachOrderedTask",
      method = "onCompletion",
      call = {"forEach", "wrapAndCopyInto"},
      needs = Needs.MUTEXES)
  public static @Nullable Exclusion turn(
      ThreadRecord thread, @Field("action") Object sharedByAllTurns) {
    Exclusion turn = Exclusion.request(thread, sharedByAllTurns, MutexKind.ORDERED);
    Exclusion.enterRequested(thread);
    return turn;
  }

  @After(of = "turn")
  public static void turnOver(ThreadRecord thread, @Entered Exclusion turn) {
    turn.leave(thread);
  }
}
