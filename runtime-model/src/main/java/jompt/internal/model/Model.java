package jompt.internal.model;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.vm.annotation.Contended;
import jompt.internal.bridge.Demand;
import jompt.internal.bridge.Dispatcher;
import jompt.internal.bridge.ToolRegistry;
import jompt.internal.model.counters.Catalog;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.counters.Totals;
import jompt.internal.model.evidence.EndedTasks;
import jompt.internal.model.evidence.Fates;
import jompt.internal.model.objects.ObjectTable;
import jompt.internal.model.objects.PoolTable;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.tasks.Orphans;
import jompt.internal.model.tasks.SubmissionTable;
import jompt.internal.model.tasks.TaskKinds;
import jompt.internal.model.threads.HooksUnderWay;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.ThreadTable;
import jompt.ompt.Callback;

/** Everything that one run of the agent knows. */
@Contended
public final class Model {

  private static final AtomicInteger RUNS = new AtomicInteger();

  /** Tells this run from those before a detach. */
  public final int run = RUNS.incrementAndGet();

  public final Platform platform;
  public final Probes probes;
  public final Clock clock;
  public final WalkBudget walks = new WalkBudget();
  public final Fates fates = new Fates();
  public final EndedTasks endedTasks = new EndedTasks();
  public final Drops drops = new Drops();
  public final Catalog catalog = new Catalog(drops);
  public final Totals totals = new Totals();
  public final ThreadTable threads;
  public final PoolTable pools;
  public final ObjectTable objects;
  public final TaskKinds taskKinds;
  public final SubmissionTable submissions = new SubmissionTable(drops);
  public final Orphans orphans = new Orphans();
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

  /** Once true, hooks do nothing. */
  public volatile boolean stopped;

  /** The virtual threads that the agent's thread last found in a wait that should not last. */
  public volatile List<Thread> stalledVirtualThreads = List.of();

  private final AtomicLong lastId = new AtomicLong();

  public Model(Platform platform, Probes probes, Clock clock) {
    this.probes = probes;
    this.platform = platform;
    this.clock = clock;
    threads = new ThreadTable(this);
    pools = new PoolTable(this);
    objects = new ObjectTable(this);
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
    objects.fitToBudget();
    submissions.fitToBudget();
  }

  /** Reserves {@code count} unique ids, and returns the first. */
  public long reserveIds(int count) {
    return lastId.getAndAdd(count) + 1;
  }
}
