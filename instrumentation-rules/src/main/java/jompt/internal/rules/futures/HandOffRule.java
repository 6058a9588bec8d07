package jompt.internal.rules.futures;

import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.tasks.JdkStages;
import jompt.ompt.Callback;
import jompt.ompt.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * What one thread passes on to another outside any task, for a tool that follows the critical path.
 * Outside a profile, starting or ending a thread does not make that thread begin for the tools.
 */
@Rule(name = "hand_off")
public final class HandOffRule {
  private static final String THREAD = "java.lang.Thread";
  private static final String VIRTUAL = "java.lang.VirtualThread";
  private static final String LATCH = "java.util.concurrent.CountDownLatch";
  private static final String FUTURE = "java.util.concurrent.CompletableFuture";

  private HandOffRule() {}

  @Before(in = THREAD, method = "start", call = "start0", needs = Needs.TASKS)
  @Before(
      in = VIRTUAL,
      method = "start/1",
      call = "inheritScopedValueBindings",
      since = 21,
      needs = Needs.TASKS)
  public static void starts(@This Thread started) {
    ThreadRecord thread = isFollowed() ? enterFor(Callback.THREAD_START) : null;
    if (thread == null) {
      return;
    }
    try {
      ThreadRecord child = thread.model.threads.find(started);
      if (child != null && !child.hidden) {
        thread.callbacks.threadStart(thread, child);
      }
    } finally {
      thread.busy = false;
    }
  }

  /** A virtual thread has no CPU clock, so only its begin tells when it started to work. */
  @Before(in = VIRTUAL, method = "run/1", since = 21, needs = Needs.TASKS)
  public static void getsCarrier() {
    ThreadRecord known = Hooks.find();
    if (known != null) {
      known.time.wake();
    }
    ThreadRecord thread = isFollowed() ? enterFor(Callback.THREAD_START) : null;
    if (thread != null) {
      thread.busy = false;
    }
  }

  @Before(in = THREAD, method = "exit", needs = Needs.TASKS)
  @After(in = VIRTUAL, method = "run/1", call = "runWith", since = 21, needs = Needs.TASKS)
  public static void ends(@This Thread ended) {
    ThreadRecord thread = Hooks.find();
    if (thread != null && thread.pool == null && isFollowed()) {
      report(Endpoint.BEGIN, ended);
    }
  }

  @After(in = THREAD, method = "join", needs = Needs.TASKS)
  public static void joined(@This Thread joined) {
    if (!joined.isAlive()) {
      report(Endpoint.END, joined);
    }
  }

  @Before(in = LATCH, method = "countDown", needs = Needs.TASKS)
  @Before(
      in = FUTURE,
      method = {
        "internalComplete",
        "completeNull",
        "completeValue",
        "completeThrowable",
        "completeRelay"
      },
      needs = Needs.TASKS)
  public static void signals(@This Object object) {
    report(Endpoint.BEGIN, object);
  }

  @After(in = LATCH, method = "await/0", needs = Needs.TASKS)
  public static void passed(@This Object latch, @Thrown @Nullable Throwable thrown) {
    passedInTime(latch, thrown == null);
  }

  @After(in = LATCH, method = "await/2", needs = Needs.TASKS)
  public static void passedInTime(@This Object latch, @Result boolean passed) {
    if (passed) {
      report(Endpoint.END, latch);
    }
  }

  @After(
      in = FUTURE,
      method = {"join", "get"},
      needs = Needs.TASKS)
  public static void read(@This Object future) {
    if (JdkStages.resultOf(future) != null) {
      report(Endpoint.END, future);
    }
  }

  @Before(in = FUTURE, method = "allOf", needs = Needs.TASKS)
  public static void gathers(@Arg(0) @Nullable Object @Nullable [] futures) {
    for (int i = 0; futures != null && i < futures.length; i++) {
      Object future = futures[i];
      if (future != null) {
        read(future);
      }
    }
  }

  /** A stage with two sources runs on whichever thread comes last, but depends on both. */
  @Before(
      in = {FUTURE + "$BiRelay", FUTURE + "$BiApply", FUTURE + "$BiAccept", FUTURE + "$BiRun"},
      method = "tryFire",
      needs = Needs.TASKS)
  public static void combines(@This Object stage) {
    List<Object> sources = JdkStages.sourcesOf(stage);
    if (sources.size() == 2
        && JdkStages.resultOf(sources.get(0)) != null
        && JdkStages.resultOf(sources.get(1)) != null) {
      report(Endpoint.END, sources.get(0));
      report(Endpoint.END, sources.get(1));
    }
  }

  @Before(in = "java.util.stream.AbstractTask", method = "suggestTargetSize", needs = Needs.TASKS)
  public static void sizesStream(@Arg(0) long elements) {
    ThreadRecord thread = enterFor(Callback.STREAM_SIZE);
    if (thread == null) {
      return;
    }
    try {
      thread.callbacks.streamSize(thread, elements);
    } finally {
      thread.busy = false;
    }
  }

  @DontInline
  private static void report(Endpoint endpoint, Object object) {
    ThreadRecord thread = enterFor(Callback.HAND_OFF);
    if (thread == null) {
      return;
    }
    try {
      thread.callbacks.handOff(
          thread,
          endpoint,
          thread.model.objects.waitIdOf(thread.model.platform.identityOf(object)));
    } finally {
      thread.busy = false;
    }
  }

  private static boolean isFollowed() {
    Model model = Running.model();
    return model != null && (model.timesAllTasks || Hooks.peek() != null);
  }

  private static @Nullable ThreadRecord enterFor(Callback callback) {
    Model model = Running.model();
    return model == null || !model.callbacks.wants(callback) ? null : Hooks.enter();
  }
}
