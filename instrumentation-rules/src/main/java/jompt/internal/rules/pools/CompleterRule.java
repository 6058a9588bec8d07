package jompt.internal.rules.pools;

import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Rule;
import jompt.ompt.Callback;

/** A {@code CountedCompleter}'s counting down, which joins its parts. */
@Rule(name = "fork_join", target = "java.util.concurrent.CountedCompleter")
public final class CompleterRule {
  private CompleterRule() {}

  @Before(method = "tryComplete", call = "weakCompareAndSetPendingCount", needs = Needs.TASKS)
  public static void countsDown(ThreadRecord thread, @Receiver Object completer) {
    count(thread, completer, false);
  }

  @Before(method = "tryComplete", call = "onCompletion", needs = Needs.TASKS)
  public static void completes(ThreadRecord thread, @Receiver Object completer) {
    count(thread, completer, true);
  }

  private static void count(ThreadRecord thread, Object completer, boolean last) {
    Model model = thread.model;
    if (model.callbacks.wants(Callback.COMPLETER_COUNT)) {
      model.callbacks.completerCount(thread, model.objects.waitIdOf(completer).value(), last);
    }
  }
}
