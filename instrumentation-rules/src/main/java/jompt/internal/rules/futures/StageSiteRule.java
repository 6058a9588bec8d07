package jompt.internal.rules.futures;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import org.jspecify.annotations.Nullable;

/**
 * Learns an async stage's site where it is declared. It is submitted later, by whichever thread
 * completes its source, and that thread may have no frame of the application's.
 */
@Rule(name = "completable_future", target = CompletableFutureRule.FUTURE)
public final class StageSiteRule {
  private StageSiteRule() {}

  @Before(
      method = {
        "uniApplyStage",
        "uniAcceptStage",
        "uniRunStage",
        "uniWhenCompleteStage",
        "uniHandleStage",
        "uniExceptionallyStage",
        "uniComposeStage",
        "uniComposeExceptionallyStage"
      },
      needs = Needs.COUNTS)
  public static void declares(
      @Arg(0) @Nullable Object executor, @Arg(1) @Nullable Object function) {
    if (executor != null && function != null) {
      learnSite(function);
    }
  }

  @Before(
      method = {
        "biApplyStage",
        "biAcceptStage",
        "biRunStage",
        "orApplyStage",
        "orAcceptStage",
        "orRunStage"
      },
      needs = Needs.COUNTS)
  public static void declaresWithTwoSources(
      @Arg(0) @Nullable Object executor, @Arg(2) @Nullable Object function) {
    declares(executor, function);
  }

  @DontInline
  private static void learnSite(Object function) {
    ThreadRecord thread = Hooks.enterInline();
    if (thread == null) {
      return;
    }
    try {
      thread.model.taskKinds.of(thread, function).learnSite(null, thread.model.walks);
    } finally {
      thread.busy = false;
    }
  }
}
