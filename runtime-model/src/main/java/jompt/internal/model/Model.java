package jompt.internal.model;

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
import jompt.internal.model.objects.ObjectTable;
import jompt.internal.model.objects.PoolTable;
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
  private static final int MIN_CAPACITY = 1 << 15;
  private static final int DEFAULT_CAPACITY = 1 << 16;
  private static final int MAX_CAPACITY = 1 << 20;

  private static final AtomicInteger RUNS = new AtomicInteger();

  /** Tells this run from those before a detach. */
  public final int run = RUNS.incrementAndGet();

  public final Platform platform;
  public final Clock clock;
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

  private final AtomicLong lastId = new AtomicLong();

  public Model(Platform platform, Clock clock) {
    this.platform = platform;
    this.clock = clock;
    threads = new ThreadTable(this, capacityForHeap(512));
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
    int capacity = capacityForHeap(4096);
    objects.setCapacity(tracksTasks ? capacity : Math.min(capacity, DEFAULT_CAPACITY / 2));
    submissions.setCapacity(tracksTasks ? capacity : MIN_CAPACITY / 2);
  }

  /** Reserves {@code count} unique ids, and returns the first. */
  public long reserveIds(int count) {
    return lastId.getAndAdd(count) + 1;
  }

  private static int capacityForHeap(int heapBytesPerEntry) {
    long entries = Runtime.getRuntime().maxMemory() / heapBytesPerEntry;
    return (int) Math.max(MIN_CAPACITY / 2, Math.min(MAX_CAPACITY, entries));
  }
}
