package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/**
 * Explains waits for futures and fork/join tasks: who runs the task, or whose queue it is in.
 * Anyone may complete or cancel a future, so none of this is part of a proof.
 */
final class FutureWaits {
  private static final PrivateField STATE = PrivateField.concurrent("FutureTask", "state");
  private static final PrivateField RUNNER = PrivateField.concurrent("FutureTask", "runner");
  private static final List<PrivateField> WRAPPED =
      List.of(
          PrivateField.concurrent("FutureTask", "callable"),
          PrivateField.concurrent("Executors$RunnableAdapter", "task"),
          PrivateField.concurrent("ForkJoinTask$RunnableExecuteAction", "runnable"),
          PrivateField.concurrent("ForkJoinTask$AdaptedRunnableAction", "runnable"));
  private static final Set<Class<?>> GENERAL_TASKS =
      Set.of(
          ForkJoinTask.class, RecursiveTask.class, RecursiveAction.class, CountedCompleter.class);
  private static final int WRAPPER_DEPTH = 2;
  private static final int MAX_TASKS_SEARCHED = 2_000;
  private static final int MAX_STEPS = 20_000_000;
  private static final int MAX_STEPS_OF_A_SKETCH = 1_000;

  private final Census census;
  private final ObjectSearch search;

  /** The futures that threads are parked on, each with the pools whose queues it depends on. */
  private final IdentityHashMap<Object, Set<Need>> queuedIn = new IdentityHashMap<>();

  private final IdentityHashMap<Thread, Set<Need>> needsOfStages = new IdentityHashMap<>();
  private final Map<Class<?>, List<Long>> runnersByTaskClass = new HashMap<>();
  private long stepsLeft;

  FutureWaits(Census census, PoolCensus pools, ObjectSearch search) {
    this.census = census;
    this.search = search;
    boolean isWorthIt = false;
    for (ThreadReading reading : census.readings()) {
      if (isFuture(reading.blocker)) {
        queuedIn.put(reading.blocker, new LinkedHashSet<>());
        isWorthIt |= census.hasLasted(reading);
      }
    }
    if (!queuedIn.isEmpty()) {
      stepsLeft = isWorthIt ? MAX_STEPS : MAX_STEPS_OF_A_SKETCH;
      census.readings().forEach(this::traceRunningStage);
      for (PoolState pool : pools.all()) {
        stepsLeft = isWorthIt ? stepsLeft : MAX_STEPS_OF_A_SKETCH;
        traceQueue(pool, isWorthIt);
      }
      if (isWorthIt && stepsLeft == 0) {
        census.noteGap(
            "Queues and chains of futures were too long to follow to their ends, so a pool that starves may be told only as blocked.");
      }
    }
  }

  /** Returns whether a park blocker stands for one of the JDK's futures. */
  static boolean isFuture(@Nullable Object blocker) {
    return blocker instanceof FutureTask || blocker instanceof ForkJoinTask;
  }

  /** Returns whether an object is such a future, and not done. */
  static boolean isPending(Object object) {
    return object instanceof ForkJoinTask<?> task
        ? !task.isDone()
        : STATE.isIn(object) && STATE.number(object) == 0;
  }

  private void traceQueue(PoolState pool, boolean searchesWrappers) {
    Need need = Need.ofPool(true, pool.id());
    Stages stages = stagesFor(need);
    List<Object> foreign = new ArrayList<>();
    long[] tasksLeft = {stepsLeft};
    boolean isWhole =
        pool.forEachQueued(
            queued -> {
              Object task = queued;
              for (Object inner = task; inner != null; inner = unwrap(inner)) {
                task = inner;
                traceTask(task, need, stages);
              }
              if (searchesWrappers
                  && task.getClass().getClassLoader() != null
                  && foreign.size() < MAX_TASKS_SEARCHED) {
                foreign.add(task);
              }
              return --tasksLeft[0] > 0;
            });
    stepsLeft = Math.min(Math.max(0, tasksLeft[0]), stages.stepsLeft());
    if (!isWhole && stepsLeft > 0 && pool.isOfTheJdk() && searchesWrappers) {
      census.noteGap("A pool's queue is of a class that cannot be read without taking its lock.");
    }
    // The application's own wrapper may run the future that it refers to, or only await it.
    Need guess = Need.ofPool(false, pool.id());
    Stages guessed = stagesFor(guess);
    for (Object inner : search.find(foreign, WRAPPER_DEPTH, FutureWaits::isFuture)) {
      if (RUNNER.find(inner) == null) {
        traceTask(inner, guess, guessed);
      }
    }
  }

  private Stages stagesFor(Need need) {
    return new Stages(
        stepsLeft,
        waiter -> {
          if (census.readingOf(waiter) != null) {
            needsOfStages.computeIfAbsent(waiter, unused -> new LinkedHashSet<>()).add(need);
          }
        });
  }

  /** Returns the task inside one of the JDK's wrappers, or null. */
  static @Nullable Object unwrap(Object task) {
    for (PrivateField field : WRAPPED) {
      if (field.isIn(task)) {
        return field.get(task);
      }
    }
    return null;
  }

  private void traceTask(Object task, Need need, Stages stages) {
    for (Object part = task;
        isFuture(part);
        part = part instanceof CountedCompleter<?> counted ? counted.getCompleter() : null) {
      Set<Need> needs = queuedIn.get(part);
      if (needs != null) {
        needs.add(need);
      }
    }
    stages.trace(Stages.outputOf(task));
  }

  private void traceRunningStage(ThreadReading runner) {
    // Only hooks can know this: a running stage keeps its future on the stack alone.
    Object future = Facts.runningFuture(runner.thread);
    if (future != null) {
      Stages stages = stagesFor(Need.ofThread(Role.RUNNER, true, runner.id));
      stages.trace(future);
      stepsLeft = stages.stepsLeft();
    }
  }

  /** Returns null if the thread is not parked on a future. */
  @Nullable Cause explain(ThreadReading waiter, @Nullable String origin) {
    Object blocker = waiter.blocker;
    if (blocker == null || !isFuture(blocker)) {
      return null;
    }
    if (Stages.isWaiter(blocker)) {
      Object future = Facts.awaitedObject(waiter.thread);
      Awaited awaited =
          Census.describe(future == null ? blocker : future, "CompletableFuture", origin);
      return new Cause(WaitKind.FUTURE, awaited, Stages.isUnreleased(blocker), ofStage(waiter));
    }
    List<Need> needs;
    if (blocker instanceof ForkJoinTask<?> task) {
      needs = ofForkJoinTask(waiter, task);
    } else {
      needs =
          RUNNER.get(blocker) instanceof Thread runner
              ? List.of(Need.ofThread(Role.RUNNER, true, census.include(runner)))
              : List.copyOf(queuedIn.getOrDefault(blocker, Set.of()));
    }
    return new Cause(
        WaitKind.FUTURE,
        Census.describe(blocker, typeOf(blocker), origin),
        isPending(blocker),
        needs);
  }

  private static String typeOf(Object future) {
    if (future.getClass().getName().startsWith("java.util.stream.")) {
      return "parallel stream";
    }
    return future instanceof ForkJoinTask ? "ForkJoinTask" : "Future";
  }

  private List<Need> ofStage(ThreadReading waiter) {
    Set<Need> needs = needsOfStages.get(waiter.thread);
    if (needs != null || !census.hasLasted(waiter)) {
      return needs == null ? List.of() : List.copyOf(needs);
    }
    List<Long> candidates =
        census.idsOf(
            other ->
                other.id != waiter.id
                    && other.stack().has(Stages::runsStage)
                    && Facts.runningFuture(other.thread) == null);
    if (candidates.isEmpty()) {
      return List.of();
    }
    census.noteGap("Which running task will complete a CompletableFuture had to be inferred.");
    return List.of(new Need(Role.RUNNER, false, candidates, List.of()));
  }

  /**
   * A fork/join task does not record its runner. It is presumably inside a task of the same class.
   */
  private List<Need> ofForkJoinTask(ThreadReading waiter, ForkJoinTask<?> task) {
    List<Need> queues = List.copyOf(queuedIn.getOrDefault(task, Set.of()));
    if (!(task instanceof CountedCompleter) && !queues.isEmpty()) {
      return queues;
    }
    List<Long> runners =
        new ArrayList<>(
            census.hasLasted(waiter)
                ? runnersByTaskClass.computeIfAbsent(task.getClass(), this::runnersOf)
                : List.of());
    runners.remove(waiter.id);
    List<Long> pools = queues.stream().flatMap(need -> need.pools().stream()).distinct().toList();
    if (runners.isEmpty() && pools.isEmpty()) {
      return List.of();
    }
    return List.of(
        new Need(runners.isEmpty() ? Role.QUEUE : Role.RUNNER, false, List.copyOf(runners), pools));
  }

  private List<Long> runnersOf(Class<?> taskClass) {
    Set<String> names = new HashSet<>();
    for (Class<?> type = taskClass; !GENERAL_TASKS.contains(type); type = type.getSuperclass()) {
      names.add(type.getName());
    }
    census.readStacks(
        census.readings().stream()
            .filter(
                reading ->
                    reading.thread instanceof ForkJoinWorkerThread
                        && !(reading.blocker instanceof ForkJoinPool))
            .toList());
    return census.idsOf(
        reading ->
            reading
                .stack()
                .has(
                    frame ->
                        names.contains(frame.getClassName())
                            && (frame.getMethodName().equals("compute")
                                || frame.getMethodName().equals("exec"))));
  }
}
