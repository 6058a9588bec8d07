package jompt.internal.tools.profile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.history.History;
import jompt.internal.tools.profile.analysis.Analysis;
import jompt.internal.tools.profile.analysis.Measurements;
import jompt.internal.tools.profile.sampling.HistorySampler;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.MemoryUse;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the history, and has it judged for slowness. Unless it times every task it registers no
 * callback, and all its work happens on one thread of its own, which first wakes after the
 * application's start.
 */
public final class Profiler {
  /** The kinds of finding that it can make. */
  public static final List<String> KINDS = Analysis.KINDS;

  private static final long SECOND = 1_000_000_000L;

  /** The agent is still starting until then, and would be slowed by what a sample loads. */
  private static final long FIRST_SAMPLE_NANOS = 2 * SECOND / 5;

  /** Unasked, a program's first seconds are not judged by themselves: they are mostly its start. */
  private static final long FIRST_CHECK_NANOS = 6 * SECOND;

  private static final long CHECK_SPACING_NANOS = 2 * SECOND;

  /**
   * Scrapes and the sampler share the checks: whoever comes this soon after the other skips them.
   */
  private static final long ROUTINE_AGE_NANOS = CHECK_SPACING_NANOS * 3 / 4;

  private final Analysis analysis;
  private final boolean timesEveryTask;
  private final Duration reach;
  private final FindingEngine engine;
  private final Watcher watcher = new Watcher();
  private @Nullable Memory memory;

  /** What is loaded only once the application has started. */
  private record Memory(History history, Slowness slowness) {}

  /**
   * Creates a profiler.
   *
   * @param timeEveryTask whether to measure work and span too
   * @param reach how far back a range can go; zero to keep only totals
   */
  public Profiler(boolean timeEveryTask, Duration reach, FindingEngine engine) {
    this.timesEveryTask = timeEveryTask;
    this.reach = reach;
    this.engine = engine;
    analysis = new Analysis(timeEveryTask);
  }

  /** Returns the tools to register. */
  public List<Tool> tools() {
    List<Tool> tools = new ArrayList<>(analysis.tools());
    tools.add(watcher);
    return tools;
  }

  /** Returns whether work and span are measured. */
  public boolean timesEveryTask() {
    return timesEveryTask;
  }

  /** Returns what is known of the whole run's work, span and CPU time. */
  public Measurements measurements(Statistics now) {
    return analysis.measurements(now.uptimeNanos());
  }

  /** Returns the history, up to its last reading. */
  public History history() {
    return memory().history;
  }

  /**
   * Brings the history and the checks up to a reading that was just taken, and returns every tool's
   * findings.
   */
  public List<Finding> findings(Statistics now) {
    return findings(now, 0);
  }

  /** The same for a reader that comes all the time, to whom the checks may be a second old. */
  public List<Finding> routineFindings(Statistics now) {
    return findings(now, ROUTINE_AGE_NANOS);
  }

  private List<Finding> findings(Statistics now, long allowedAgeNanos) {
    history().read(now);
    memory().slowness.judgeRecent(allowedAgeNanos);
    return engine.findings();
  }

  /** Returns what it and the engine have given up to stay within bounds, by kind. */
  public Map<String, Long> dropped() {
    Map<String, Long> dropped = new TreeMap<>(analysis.dropped());
    dropped.put("history_details", history().coarsened());
    dropped.put("findings", engine.dropped());
    return dropped;
  }

  private synchronized Memory memory() {
    if (memory == null) {
      History history = new History(reach, MemoryUse.HISTORY::bytes);
      memory =
          new Memory(
              history,
              new Slowness(history, engine, period -> analysis.examine(period, watcher.finished)));
    }
    return memory;
  }

  /** The tool that owns the profiler's thread. */
  private final class Watcher implements Tool, Runnable {
    private volatile boolean finished;
    private volatile @Nullable Thread thread;
    private volatile @Nullable ToolContext context;
    private long startedAt;
    private boolean hasComplained;

    @Override
    public String name() {
      return "sampler";
    }

    @Override
    public boolean initialize(ToolContext toolContext) {
      context = toolContext;
      startedAt = System.nanoTime();
      Thread started = toolContext.ompt().newUnwatchedThread("jompt-sampler", this);
      thread = started;
      started.start();
      return true;
    }

    /**
     * A run that ends within its first seconds pays for no check, unless a report of it is asked
     * for.
     */
    @Override
    public void finish() {
      finished = true;
      LockSupport.unpark(thread);
      if (context != null
          && (timesEveryTask || System.nanoTime() - startedAt >= CHECK_SPACING_NANOS)) {
        history().read(context.ompt().statistics());
        memory().slowness.judgeAtEnd(timesEveryTask);
      }
    }

    @Override
    public void run() {
      ToolContext toolContext = Objects.requireNonNull(context);
      HistorySampler sampler = null;
      long nextCheck = startedAt + FIRST_CHECK_NANOS;
      long lastLook = startedAt;
      for (long wake = System.nanoTime() + FIRST_SAMPLE_NANOS; sleepUntil(wake); ) {
        // After a failure it rests, and then tries again: the application may get its heap back.
        wake = System.nanoTime() + SECOND;
        if (Threads.mayStayAsleep(toolContext.ompt(), System.nanoTime() - lastLook)) {
          continue;
        }
        lastLook = System.nanoTime();
        try {
          if (sampler == null) {
            sampler =
                new HistorySampler(
                    toolContext.ompt(),
                    history(),
                    timesEveryTask ? HistorySampler.THOROUGH : HistorySampler.LIGHT,
                    System::nanoTime);
          }
          long pause = sampler.sample();
          wake = System.nanoTime() + pause;
          if (System.nanoTime() - nextCheck >= 0) {
            nextCheck = System.nanoTime() + CHECK_SPACING_NANOS;
            memory().slowness.judgeRecent(ROUTINE_AGE_NANOS);
          }
        } catch (OutOfMemoryError passing) {
          // Until then even a warning would fail.
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
          if (!finished && !hasComplained) {
            hasComplained = true;
            toolContext.warn("the history may have gaps: " + failure);
          }
        }
      }
    }

    private boolean sleepUntil(long wake) {
      while (!finished && wake - System.nanoTime() > 0) {
        Threads.rest(wake - System.nanoTime());
      }
      return !finished;
    }
  }
}
