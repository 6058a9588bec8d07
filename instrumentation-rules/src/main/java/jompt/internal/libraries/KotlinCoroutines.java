package jompt.internal.libraries;

import static jompt.ompt.integration.Figure.constant;
import static jompt.ompt.integration.Figure.field;
import static jompt.ompt.integration.Place.method;

import jompt.ompt.integration.Integration;
import jompt.ompt.integration.Library;

/**
 * {@code Dispatchers.Default}, and the limited dispatchers such as {@code Dispatchers.IO}, which
 * have queues of their own and borrow its threads.
 */
final class KotlinCoroutines implements Integration {
  private static final String SCHEDULER = "scheduling.CoroutineScheduler";
  private static final String WORKER = SCHEDULER + "$Worker";
  private static final String LIMITED = "internal.LimitedDispatcher";
  private static final String OUTER = "this.this$0";

  @Override
  public Library describe() {
    Library kotlin =
        new Library("kotlin", "*.kotlinx.coroutines").machinery("kotlin", "kotlinx.coroutines");
    kotlin
        .pool(SCHEDULER)
        .submits(method(SCHEDULER, "dispatch").calling("createTask").with("result"))
        .runs(method(SCHEDULER, "runSafely").calling("run"))
        .joins(method(WORKER, "tryPark").on(OUTER))
        .loopsIn(method(WORKER, "run").on(OUTER))
        .ownTasks(LIMITED)
        .limit(field("corePoolSize"), "kotlinx.coroutines.scheduler.core.pool.size");
    kotlin
        .pool(LIMITED)
        .submits(method(LIMITED, "dispatch", "dispatchYield").with("arg1"))
        .runs(
            method(LIMITED + "$Worker", "run")
                .calling("run")
                .on(OUTER)
                .or(method(LIMITED, "run").calling("run")))
        .borrowsThreads()
        .ownTasks(LIMITED)
        .namedIf(field("dispatcher.(scheduling.UnlimitedIoScheduler)"), "Dispatchers.IO")
        .namedIf(constant(1), "limitedParallelism")
        .size(field("runningWorkers$volatile|runningWorkers"))
        .limit(
            field("parallelism"),
            "kotlinx.coroutines.io.parallelism, or the argument of limitedParallelism");
    return kotlin
        .idlesIn(method(WORKER, "park"))
        .idlesIn(method("DefaultExecutor", "run").calling("parkNanos").optional())
        .wrapper("scheduling.TaskImpl", "block")
        .wrapper("internal.DispatchedContinuation", "continuation")
        .wrapper("CancellableContinuationImpl", "delegate");
  }
}
