package jompt.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import jompt.fixture.World;
import jompt.internal.model.barriers.BarrierRecord;
import jompt.internal.model.barriers.Barriers;
import jompt.internal.model.locks.LockWait;
import jompt.internal.model.locks.Nestings;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Origin;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Submissions;
import jompt.internal.model.tasks.TaskKeeping;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import org.junit.jupiter.api.Test;

/**
 * The hot paths may write only to their own thread's record and ledger, or their cost would grow
 * with the number of cores. Each test compares all else that the model can reach before and after.
 */
class SharedWritesTest {
  private final World world = new World(false);
  private final Object executor = new Object();
  private final PoolRecord pool = world.pool(executor, 2);
  private final ThreadRecord worker = world.worker(pool);
  private final Object subject = new Object();

  @Test
  void aTask() {
    assertThat(
            sharedWritesOf(
                () -> {
                  Origin origin = Submissions.count(worker, pool);
                  TaskKeeping.of(worker.model).needsNoRecord(worker);
                  TaskRuns.end(
                      worker, TaskRuns.begin(worker, origin, pool, subject), Outcome.COMPLETED);
                }))
        .isEmpty();
  }

  @Test
  void aLookIntoAQueue() {
    assertThat(
            sharedWritesOf(
                () -> {
                  Waits.beginPoll(worker);
                  Waits.endPoll(worker);
                }))
        .isEmpty();
  }

  @Test
  void aContendedLockThatIsGotWithoutParking() {
    assertThat(sharedWritesOf(() -> LockWait.begin(worker, subject).finish(true))).isEmpty();
  }

  @Test
  void aPhaseThatOnlySpins() {
    BarrierRecord barrier = BarrierRecord.create(worker, subject, "phaser", false, phaser -> 0);

    assertThat(
            sharedWritesOf(
                () -> {
                  Barriers.arrive(worker, barrier, 0, 2, false);
                  Object wait = Barriers.spinThenAwait(worker, barrier);
                  Barriers.advance(worker, barrier, barrier.phase());
                  Barriers.endWait(worker, wait);
                }))
        .isEmpty();
  }

  @Test
  void aNestingOfLocksThatHasBeenReported() {
    Object inner = new Object();

    assertThat(
            sharedWritesOf(
                () -> {
                  Nestings.request(worker, subject, false);
                  Nestings.request(worker, inner, false);
                  Nestings.release(worker, inner);
                  Nestings.release(worker, subject);
                }))
        .isEmpty();
  }

  @Test
  void butParkingWritesToTheLocksAccount() {
    assertThat(
            sharedWritesOf(
                () -> {
                  LockWait wait = LockWait.begin(worker, subject);
                  wait.blocks();
                  wait.finish(true);
                }))
        .anyMatch(path -> path.contains("balance"));
  }

  private Set<String> sharedWritesOf(Runnable operation) {
    repeat(operation, 5_000);
    Map<String, Object> before = sharedState();
    repeat(operation, 5_000);
    Map<String, Object> after = sharedState();
    Set<String> paths = new TreeSet<>(before.keySet());
    paths.addAll(after.keySet());
    paths.removeIf(path -> Objects.equals(before.get(path), after.get(path)));
    return paths;
  }

  /** It stays within one tick, whose advance is the agent's write and not the operation's. */
  private void repeat(Runnable operation, int times) {
    for (int i = 0; i < times; i++) {
      operation.run();
      world.pass(100);
    }
  }

  private Map<String, Object> sharedState() {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.addAll(List.of(world, worker, worker.ledger()));
    if (worker.lastArrival != null) {
      seen.add(worker.lastArrival);
    }
    Map<String, Object> state = new HashMap<>();
    visit("model", world.model, seen, state);
    return state;
  }

  private static void visit(
      String path, Object value, Set<Object> seen, Map<String, Object> state) {
    if (value == null) {
      return;
    }
    boolean scalar = value instanceof Boolean || value instanceof Number;
    state.put(path, scalar ? value.toString() : System.identityHashCode(value));
    if (scalar || !seen.add(value)) {
      return;
    }
    List<?> parts = partsOf(value);
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) != null) {
        visit(path + "[" + i + "]", parts.get(i), seen, state);
      }
    }
    for (Class<?> type = value.getClass();
        type.getName().startsWith("jompt.");
        type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          visit(path + "." + field.getName(), read(field, value), seen, state);
        }
      }
    }
  }

  private static List<?> partsOf(Object value) {
    if (value instanceof AtomicReferenceArray<?> array) {
      return IntStream.range(0, array.length()).mapToObj(array::get).toList();
    }
    if (value instanceof AtomicReference<?> reference) {
      return Collections.singletonList(reference.get());
    }
    if (value instanceof Map<?, ?> map) {
      return map.values().stream().toList();
    }
    if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (value instanceof long[] array) {
      return Arrays.stream(array).boxed().toList();
    }
    return value instanceof int[] array ? Arrays.stream(array).boxed().toList() : List.of();
  }

  private static Object read(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException failure) {
      throw new AssertionError(failure);
    }
  }
}
