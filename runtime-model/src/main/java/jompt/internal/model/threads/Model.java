package jompt.internal.model.threads;

import java.util.List;
import jdk.internal.vm.annotation.Contended;
import jompt.internal.bridge.Demand;
import jompt.internal.bridge.Dispatcher;
import jompt.internal.bridge.ToolRegistry;
import jompt.internal.model.base.Basics;
import jompt.internal.model.base.Platform;
import jompt.internal.model.base.Probes;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.evidence.EndedTasks;
import jompt.internal.model.evidence.Fates;
import jompt.internal.model.objects.ObjectTable;
import jompt.internal.model.objects.PoolTable;
import jompt.internal.model.objects.SubmissionTable;
import jompt.internal.model.objects.TaskKinds;
import jompt.ompt.Callback;

/** Everything that one run of the agent knows. */
@Contended
public final class Model extends Basics {
  public final Fates fates = new Fates();
  public final EndedTasks endedTasks = new EndedTasks();
  public final ThreadTable threads;
  public final PoolTable pools;
  public final ObjectTable objects;
  public final TaskKinds taskKinds;
  public final SubmissionTable submissions = new SubmissionTable(drops);
  public final Orphans orphans = new Orphans();
  public final CrowdPace crowdPace = new CrowdPace();
  public final ToolRegistry tools;
  public final Dispatcher callbacks;
  public final Demand demand;

  // Set once by configure(), before any hook runs.

  /** Whether every task and team membership gets a record. */
  public boolean tracksTasks;

  /** Whether every task is timed, not a sample. */
  public boolean timesAllTasks;

  /** Whether every wait is timed, not a sample and those that block. */
  public boolean timesAllWaits;

  /** Whether sites are looked for, and locks, barriers and regions are counted. */
  public boolean counts;

  /** Whether the agent was there before any of the application's objects. */
  public boolean isOlderThanMain;

  /** Once true, hooks do nothing. */
  public volatile boolean stopped;

  /** For how long the agent's thread has found every thread as it was before. */
  public volatile long stillNanos;

  /** The virtual threads that the agent's thread last found in a wait that should not last. */
  public volatile List<Thread> stalledVirtualThreads = List.of();

  public Model(Platform platform, Probes probes, Clock clock) {
    super(platform, probes, clock);
    threads = new ThreadTable(this);
    pools = new PoolTable(this);
    objects = new ObjectTable(this, pools);
    taskKinds = new TaskKinds(this);
    tools =
        new ToolRegistry(
            () -> {
              if (!stopped) {
                HooksUnderWay.await(this);
              }
            });
    callbacks = new Dispatcher(tools);
    demand = tools.demand();
  }

  /** Settles what is recorded, once the tools have said what they want. */
  public void configure(boolean counts, boolean profile) {
    if (profile) {
      demand.addProfile();
    }
    tracksTasks = demand.tasks();
    this.counts = counts || tracksTasks;
    timesAllTasks = profile;
    timesAllWaits = profile || (tracksTasks && callbacks.wants(Callback.WAIT));
    for (ThreadRecord early : threads.all()) {
      // These were made while the tools were still reserving slots.
      early.makeRoom(demand.threadSlots());
      early.top.task.makeRoom(demand.taskSlots());
      if (timesAllTasks) {
        early.submitSampler.timeAll();
        early.runSampler.timeAll();
      }
    }
    if (tracksTasks) {
      walks.lift();
    }
    fitToBudget();
  }

  /** Sizes the tables by the memory that they may take now. */
  public void fitToBudget() {
    threads.fitToBudget();
    pools.fitToBudget();
    objects.fitToBudget(tracksTasks);
    submissions.fitToBudget();
  }
}
