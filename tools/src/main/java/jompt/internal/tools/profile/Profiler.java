package jompt.internal.tools.profile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.tools.findings.FindingEngine;
import jompt.internal.tools.findings.FindingSource;
import jompt.internal.tools.profile.checks.Checkup;
import jompt.internal.tools.profile.sampling.Sampler;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.WorkSpanTool;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.findings.Finding;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what explains a slow program. Unless it times every task it registers no callback, and
 * all its work happens on one thread of its own, which first wakes after the application's start.
 */
public final class Profiler implements FindingSource {
  /** The kinds of finding that it can make. */
  public static final List<String> KINDS =
      List.of("hot_lock", "barrier_imbalance", "low_parallelism", "tiny_tasks");

  /** How often the checks run unasked, so that the report keeps a finding that came and went. */
  private static final long CHECKUP_NANOS = Duration.ofSeconds(30).toNanos();

  /** The agent is still starting until then, and would be slowed by what a sample loads. */
  private static final long FIRST_SAMPLE_NANOS = Duration.ofMillis(400).toNanos();

  private static final long OUT_OF_MEMORY_PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

  private final @Nullable WorkSpanTool workSpan;
  private final FindingEngine engine;
  private final Watcher watcher = new Watcher();
  private volatile @Nullable Ompt ompt;
  private @Nullable Sampler sampler;
  private @Nullable Checkup checkup;

  /** Creates a profiler with an engine of its own. */
  public Profiler(boolean timeEveryTask) {
    this(timeEveryTask, Duration.ZERO, new FindingEngine(line -> {}));
  }

  /** Creates a profiler that measures work and span too if {@code timeEveryTask} is set. */
  public Profiler(boolean timeEveryTask, Duration history, FindingEngine engine) {
    this.engine = engine;
    workSpan = timeEveryTask ? new WorkSpanTool(System::nanoTime) : null;
  }

  /** Returns the tools to register. */
  public List<Tool> tools() {
    return workSpan == null ? List.of(watcher) : List.of(watcher, workSpan);
  }

  @Override
  public List<Finding> findings() {
    Ompt running = ompt;
    return running == null ? List.of() : findings(running.statistics());
  }

  /** Like {@link #findings()}, for a caller that has just read the statistics. */
  public synchronized List<Finding> findings(Statistics now) {
    if (checkup == null) {
      checkup = new Checkup(Runtime.getRuntime().availableProcessors());
    }
    List<Finding> all = new ArrayList<>(engine.findings());
    all.addAll(checkup.examine(withMonitors(now), regions()));
    return all;
  }

  /** Returns the runtime's statistics, with the sampled monitors among its locks. */
  public Statistics withMonitors(Statistics exact) {
    List<LockStatistics> locks = new ArrayList<>(exact.locks());
    locks.addAll(sampler().monitors(exact));
    return new Statistics(
        exact.uptimeNanos(),
        exact.pools(),
        exact.tasks(),
        exact.regions(),
        locks,
        exact.barriers(),
        exact.rules(),
        exact.dropped());
  }

  /** Returns the profile up to the moment of {@code statistics}. */
  public Profile profile(Statistics statistics) {
    Sampler.Samples samples = sampler().samples(statistics);
    return new Profile(
        workSpan != null,
        regions(),
        samples.timeline(),
        samples.work(),
        samples.waiting(),
        samples.stacks());
  }

  @Override
  public Map<String, Long> dropped() {
    Map<String, Long> dropped = new TreeMap<>(workSpan == null ? Map.of() : workSpan.dropped());
    dropped.put("flame_graph_frames", sampler().droppedFrames());
    return dropped;
  }

  private List<RegionProfile> regions() {
    return workSpan == null ? List.of() : workSpan.regions();
  }

  private synchronized Sampler sampler() {
    if (sampler == null) {
      sampler = new Sampler(workSpan == null ? Sampler.LIGHT : Sampler.THOROUGH, System::nanoTime);
    }
    return sampler;
  }

  /** The tool that owns the profiler's thread. */
  private final class Watcher implements Tool, Runnable {
    private volatile boolean finished;
    private volatile @Nullable Thread thread;
    private volatile @Nullable ToolContext context;

    @Override
    public String name() {
      return "sampler";
    }

    @Override
    public boolean initialize(ToolContext toolContext) {
      context = toolContext;
      ompt = toolContext.ompt();
      Thread started = toolContext.ompt().newUnwatchedThread("jompt-sampler", this);
      thread = started;
      started.start();
      return true;
    }

    @Override
    public void finish() {
      finished = true;
      LockSupport.unpark(thread);
    }

    @Override
    public void run() {
      ToolContext toolContext = context;
      if (toolContext == null) {
        return;
      }
      try {
        sampleUntilFinished(toolContext.ompt());
      } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
        if (!finished) {
          toolContext.warn("the report's timeline and flame graph end here: " + failure);
        }
      }
    }

    private void sampleUntilFinished(Ompt watched) {
      long lastCheckup = System.nanoTime();
      long pause = FIRST_SAMPLE_NANOS;
      while (sleep(pause)) {
        try {
          pause = sampler().sample(watched);
          if (System.nanoTime() - lastCheckup >= CHECKUP_NANOS) {
            lastCheckup = System.nanoTime();
            findings();
          }
        } catch (OutOfMemoryError passing) {
          // The application may recover. Until then even a warning would fail.
          pause = OUT_OF_MEMORY_PAUSE_NANOS;
        }
      }
    }

    private boolean sleep(long nanos) {
      // An application may interrupt every thread it finds. That must not make this one spin.
      boolean unused = Thread.interrupted();
      LockSupport.parkNanos(nanos);
      return !finished;
    }
  }
}
