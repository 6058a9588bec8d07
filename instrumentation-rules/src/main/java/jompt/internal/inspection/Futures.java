package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits for futures and fork/join tasks: who runs the task, or whose queue it is in. */
final class Futures {
  private static final JdkField STATE = JdkField.concurrent("FutureTask", "state");
  private static final JdkField RUNNER = JdkField.concurrent("FutureTask", "runner");
  private static final List<JdkField> WRAPPED =
      List.of(
          JdkField.concurrent("FutureTask", "callable"),
          JdkField.concurrent("Executors$RunnableAdapter", "task"),
          JdkField.concurrent("ForkJoinTask$RunnableExecuteAction", "runnable"),
          JdkField.concurrent("ForkJoinTask$AdaptedRunnableAction", "runnable"));
  private static final Set<Class<?>> GENERAL_TASKS =
      Set.of(
          ForkJoinTask.class, RecursiveTask.class, RecursiveAction.class, CountedCompleter.class);
  private static final int GUARD_DEPTH = 4;
  private static final int WRAPPER_DEPTH = 2;
  private static final int MAX_TASKS_SEARCHED = 2_000;

  private final Census census;
  private final ObjectSearch search;
  private final Stages stages;

  /** The futures that threads are parked on, each with the pools whose queues it depends on. */
  private final IdentityHashMap<Object, Set<Need>> queuedIn = new IdentityHashMap<>();

  /** Futures that something timed refers to, and so may cancel or complete when it is due. */
  private final Set<Object> guarded = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Map<Class<?>, List<Long>> runnersByTaskClass = new HashMap<>();

  Futures(Census census, Pools pools, ObjectSearch search) {
    this.census = census;
    this.search = search;
    this.stages = new Stages(guarded);
    for (Sample sample : census.samples()) {
      if (isFuture(sample.blocker)) {
        queuedIn.put(sample.blocker, new HashSet<>());
      }
    }
    if (!queuedIn.isEmpty()) {
      findGuarded(pools);
      pools.all().forEach(this::traceQueue);
      census.samples().forEach(this::traceRunningStage);
    }
  }

  /** Returns whether a park blocker stands for a future. */
  static boolean isFuture(@Nullable Object blocker) {
    return blocker instanceof FutureTask || blocker instanceof ForkJoinTask;
  }

  /** A time limit is often home-made: a scheduled task, a timer or a sleeping thread. */
  private void findGuarded(Pools pools) {
    List<Object> guards = new ArrayList<>();
    for (PoolState pool : pools.all()) {
      if (pool.hasDelayedTasks()) {
        tasksOf(pool).stream().map(Futures::unwrap).filter(Objects::nonNull).forEach(guards::add);
      }
    }
    for (Sample sample : census.samples()) {
      Object body = Threads.bodyOf(sample.thread);
      if (sample.state == Thread.State.TIMED_WAITING
          && !isFuture(sample.blocker)
          && ExecutorState.poolOfWorker(body) == null
          && !(sample.thread instanceof ForkJoinWorkerThread)) {
        guards.add(body == null ? sample.thread : body);
      }
    }
    // Stopping at an executor keeps the tasks in its queue out.
    guarded.addAll(
        search.find(
            guards,
            GUARD_DEPTH,
            each ->
                each instanceof Executor
                    || (each instanceof Future && Stages.outputOf(each) == null)));
  }

  private List<Object> tasksOf(PoolState pool) {
    List<Object> tasks = pool.tasks();
    if (tasks == null) {
      census.noteGap("A pool's queue is of a class that cannot be read without taking its lock.");
      return List.of();
    }
    return tasks;
  }

  private void traceQueue(PoolState pool) {
    Need certain = Need.ofPool(true, Pools.idOf(pool));
    List<Object> foreign = new ArrayList<>();
    for (Object queued : tasksOf(pool)) {
      Object task = queued;
      for (Object inner = task; inner != null; inner = unwrap(inner)) {
        task = inner;
        traceTask(task, certain);
      }
      if (task.getClass().getClassLoader() != null && foreign.size() < MAX_TASKS_SEARCHED) {
        foreign.add(task);
      }
    }
    // The application's own wrapper may run the future that it refers to, or only await it.
    for (Object inner : search.find(foreign, WRAPPER_DEPTH, Futures::isFuture)) {
      if (RUNNER.find(inner) == null) {
        traceTask(inner, Need.ofPool(Stages.outputOf(inner) != null, Pools.idOf(pool)));
      }
    }
  }

  private static @Nullable Object unwrap(Object task) {
    return WRAPPED.stream()
        .filter(field -> field.isIn(task))
        .findFirst()
        .map(field -> field.get(task))
        .orElse(null);
  }

  private void traceTask(Object task, Need need) {
    for (Object part = task; part != null; part = completerOf(part)) {
      Set<Need> needs = queuedIn.get(part);
      if (needs != null) {
        needs.add(need);
      }
    }
    stages.trace(Stages.outputOf(task), need);
  }

  private static @Nullable Object completerOf(Object task) {
    return task instanceof CountedCompleter<?> counted ? counted.getCompleter() : null;
  }

  private void traceRunningStage(Sample runner) {
    // Only hooks can know this: a running stage keeps its future on the stack alone.
    stages.trace(
        ModelFacts.runningFuture(runner.thread), Need.ofThread(Role.RUNNER, true, runner.id));
  }

  /** Returns null if the thread is not parked on a future. */
  @Nullable Cause explain(Sample waiter, @Nullable String origin) {
    Object blocker = waiter.blocker;
    if (blocker == null || !isFuture(blocker)) {
      return null;
    }
    if (Stages.isWaiter(blocker)) {
      Awaited future = Census.describe(blocker, CompletableFuture.class.getSimpleName(), origin);
      return new Cause(WaitKind.FUTURE, future, Stages.isUnreleased(blocker), ofStage(waiter));
    }
    List<Need> needs;
    boolean isPending;
    if (blocker instanceof ForkJoinTask<?> task) {
      needs = ofForkJoinTask(waiter, task);
      isPending = !task.isDone();
    } else {
      needs =
          RUNNER.get(blocker) instanceof Thread runner
              ? List.of(Need.ofThread(Role.RUNNER, true, census.include(runner)))
              : List.copyOf(queuedIn.getOrDefault(blocker, Set.of()));
      isPending = STATE.number(blocker) == 0;
    }
    if (guarded.contains(blocker)) {
      needs = needs.stream().map(Stages::doubted).toList();
    }
    return new Cause(
        WaitKind.FUTURE, Census.describe(blocker, typeOf(blocker), origin), isPending, needs);
  }

  private static String typeOf(Object future) {
    String name = future.getClass().getName();
    if (name.startsWith("java.util.stream.")) {
      return "parallel stream";
    }
    return future instanceof ForkJoinTask ? "ForkJoinTask" : "Future";
  }

  private List<Need> ofStage(Sample waiter) {
    List<Need> needs = stages.needsOf(waiter.thread);
    if (!needs.isEmpty()) {
      return needs;
    }
    List<Long> candidates =
        census.idsOf(
            other ->
                other.id != waiter.id
                    && ModelFacts.runningFuture(other.thread) == null
                    && other.hasFrame(Stages::runsStage));
    if (candidates.isEmpty()) {
      return List.of();
    }
    census.noteGap("Which running task will complete a CompletableFuture had to be inferred.");
    return List.of(new Need(Role.RUNNER, false, candidates, List.of()));
  }

  /**
   * A fork/join task does not record its runner. It must be one of the threads that are inside a
   * task of the same class, so the wait is certain to last if all of those are stuck.
   */
  private List<Need> ofForkJoinTask(Sample waiter, ForkJoinTask<?> task) {
    List<Need> queues = List.copyOf(queuedIn.getOrDefault(task, Set.of()));
    boolean hasSubtasks = task instanceof CountedCompleter;
    if (!hasSubtasks && !queues.isEmpty()) {
      return queues;
    }
    List<Long> runners =
        new ArrayList<>(runnersByTaskClass.computeIfAbsent(task.getClass(), this::runnersOf));
    runners.remove(waiter.id);
    List<Long> pools = queues.stream().flatMap(need -> need.pools().stream()).distinct().toList();
    if (runners.isEmpty() && pools.isEmpty()) {
      return List.of();
    }
    // Anyone may complete the application's own counted task, and time starts a scheduled one.
    boolean isCertain =
        census.hasEveryThread()
            && (!hasSubtasks || task.getClass().getClassLoader() == null)
            && !task.getClass().getName().contains("Scheduled");
    Role role = runners.isEmpty() ? Role.QUEUE : Role.RUNNER;
    return List.of(new Need(role, isCertain, List.copyOf(runners), pools));
  }

  private List<Long> runnersOf(Class<?> taskClass) {
    Set<String> names = new HashSet<>();
    for (Class<?> type = taskClass; !GENERAL_TASKS.contains(type); type = type.getSuperclass()) {
      names.add(type.getName());
    }
    return census.idsOf(
        sample ->
            sample.hasFrame(
                frame ->
                    names.contains(frame.getClassName())
                        && Set.of("compute", "exec").contains(frame.getMethodName())));
  }
}
