package jompt.internal.rules.pools;

import jompt.internal.model.locks.Exclusion;
import jompt.internal.model.teams.Worksharing;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.ompt.MutexKind;
import org.jspecify.annotations.Nullable;

/** The chunks, turns and short circuits of a parallel stream. Its region is a fork/join task's. */
@Rule(name = "parallel_stream", target = "java.util.stream.AbstractPipeline")
public final class ParallelStreamRule {
  private static final String ORDERED_TASK = "java.util.stream.ForEachOps$ForEachOrderedTask";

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

  /**
   * A leaf completes itself. The other nodes are completed by a child, and have no elements left.
   */
  @Before(in = ORDERED_TASK, method = "onCompletion", needs = Needs.TASKS)
  public static void completes(ThreadRecord thread, @This Object task, @Arg(0) Object completedBy) {
    Notes.of(thread).completesLeaf = task == completedBy;
  }

  @Before(in = ORDERED_TASK, method = "onCompletion", call = "wrapAndCopyInto", needs = Needs.TASKS)
  public static @Nullable Scope hidesEmptyTurn(ThreadRecord thread) {
    return Notes.of(thread).completesLeaf ? null : RuntimeScope.open(thread);
  }

  @Before(
      in = ORDERED_TASK,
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
