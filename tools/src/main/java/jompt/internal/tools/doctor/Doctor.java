package jompt.internal.tools.doctor;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.rounds.Examination;
import jompt.internal.tools.doctor.notes.Failure;
import jompt.internal.tools.doctor.notes.Nesting;
import jompt.internal.tools.doctor.notes.Surge;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.text.Printable;
import jompt.ompt.Callback;
import jompt.ompt.DataSlot;
import jompt.ompt.LockUse;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.Pool;
import jompt.ompt.Task;
import jompt.ompt.ThreadType;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.waits.Consultation;
import org.jspecify.annotations.Nullable;

/**
 * Explains hangs and finds silent faults. Its callbacks only leave notes for the {@link Watchman},
 * whose thread does all the thinking.
 */
public final class Doctor implements Tool, Consultation.Examiner {
  private final Duration stall;
  private final boolean checksLockOrder;
  private final FindingEngine engine;
  private final Consumer<String> log;
  private @Nullable Parts parts;

  private record Parts(Ompt ompt, Watchman watchman, DataSlot<Task, Failure> failures) {}

  /**
   * Creates a doctor.
   *
   * @param stall how long a wait lasts before it is looked into
   * @param checksLockOrder whether to follow every lock, which costs a little for each
   * @param engine is told what holds
   * @param log takes a line if the doctor cannot look
   */
  public Doctor(
      Duration stall, boolean checksLockOrder, FindingEngine engine, Consumer<String> log) {
    this.engine = engine;
    this.stall = stall;
    this.checksLockOrder = checksLockOrder;
    this.log = log;
  }

  /** Returns the kinds of finding that a doctor can make. */
  public static List<String> kinds() {
    return Stream.of(Kind.values()).map(Kind::label).toList();
  }

  @Override
  public String name() {
    return "doctor";
  }

  @Override
  public boolean initialize(ToolContext context) {
    context.setCallback(Callback.LOCK_NESTING, checksLockOrder);
    Watchman watchman = new Watchman(context.ompt(), stall, engine, log);
    parts = new Parts(context.ompt(), watchman, context.newTaskSlot());
    Consultation.answerWith(context.ompt(), this);
    watchman.start();
    return true;
  }

  private Parts parts() {
    return Objects.requireNonNull(parts, "the doctor has not been initialized");
  }

  @Override
  public void poolBegin(OmptThread thread, Pool pool) {
    parts().watchman.countPool();
  }

  @Override
  public void threadBegin(OmptThread thread, ThreadType type) {
    Pool pool = thread.pool();
    if (pool != null
        && pool.executor() instanceof ForkJoinPool
        && Surge.isOne(pool.parallelism(), pool.size())) {
      Surge surge = new Surge(pool.name(), pool.parallelism(), pool.size());
      parts().watchman.leave(surge, true);
    }
  }

  @Override
  public void taskFailed(OmptThread thread, Task task, @Nullable Object future, Throwable thrown) {
    // The first two answer a shutdown or a cancel. The last hands its exception on to its parent.
    if (future == null
        || thrown instanceof InterruptedException
        || thrown instanceof CancellationException
        || (future instanceof CountedCompleter<?> part && part.getCompleter() != null)) {
      return;
    }
    Failure failure =
        new Failure(
            future, parts().ompt.copyOf(thrown), task.site(), nameOf(thread), task.isPeriodic());
    parts().failures.set(task, failure);
    parts().watchman.leave(failure, task.isPeriodic());
  }

  @Override
  public void resultRead(OmptThread thread, Task producer) {
    Failure failure = parts().failures.get(producer);
    if (failure != null) {
      failure.markRead();
    }
  }

  @Override
  public void lockNesting(OmptThread thread, List<LockUse> held, LockUse wanted) {
    parts()
        .watchman
        .leave(new Nesting(thread.id(), nameOf(thread), thread.site(), held, wanted), false);
  }

  private static String nameOf(OmptThread thread) {
    return Printable.cut(thread.javaThread().getName(), Printable.LONGEST_NAME);
  }

  /** Looks now, without waiting for {@code stall}. What it finds joins the engine's findings. */
  public Examination examine() throws InterruptedException {
    return parts().watchman.examine(Examination.BETWEEN_LOOKS);
  }

  @Override
  public Consultation.Answer examine(Duration between) throws InterruptedException {
    return parts().watchman.examine(between).answer();
  }

  @Override
  public void finish() {
    Consultation.answerWith(parts().ompt, null);
    parts().watchman.stop();
  }

  /** Returns what it has given up to stay within bounds, by kind. */
  public Map<String, Long> dropped() {
    return parts == null ? Map.of() : parts.watchman.dropped();
  }
}
