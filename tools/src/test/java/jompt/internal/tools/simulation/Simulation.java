package jompt.internal.tools.simulation;

import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import jompt.ompt.DataSlot;
import jompt.ompt.Endpoint;
import jompt.ompt.Invoker;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.Pool;
import jompt.ompt.Region;
import jompt.ompt.Site;
import jompt.ompt.SyncKind;
import jompt.ompt.Task;
import jompt.ompt.TaskFlag;
import jompt.ompt.TaskStatus;
import jompt.ompt.ThreadState;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import jompt.ompt.WaitId;

/** Plays the runtime for one tool: a test says what each thread does, and moves the clock. */
public final class Simulation {
  public static final long MILLIS = 1_000_000;

  public final List<String> warnings = new CopyOnWriteArrayList<>();
  private final Pool pool = new FakePool(1, "pool", null);
  private Tool tool;
  private long now;
  private long lastId = 1;

  private record FakePool(long id, String name, Object executor) implements Pool {}

  private record FakeWaitId(long value, String name) implements WaitId {}

  private record FakeTask(long id, Set<TaskFlag> flags, Site site, Region region) implements Task {
    @Override
    public long creatorId() {
      return 0;
    }

    @Override
    public Pool pool() {
      return region == null ? null : region.pool();
    }

    @Override
    public long delayNanos() {
      return 0;
    }

    @Override
    public boolean isPeriodic() {
      return false;
    }
  }

  private record FakeRegion(
      long id, Kind kind, Site site, int requestedSize, Invoker invoker, Pool pool)
      implements Region {
    @Override
    public boolean isSerialized() {
      return false;
    }

    @Override
    public List<Site> callers() {
      return List.of(site);
    }
  }

  /** Returns an object whose methods are those in {@code answers}; any other fails the test. */
  public static <T> T stub(Class<T> type, Map<String, Function<Object[], Object>> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (!answers.containsKey(method.getName())) {
                throw new AssertionError("unexpected call of " + method);
              }
              return answers.get(method.getName()).apply(arguments);
            }));
  }

  public static Site site(String method) {
    return new Site("app.App", method, "App.java", 1);
  }

  /** Initializes the tool and returns its answer. */
  public boolean start(Tool started) {
    tool = started;
    Ompt ompt =
        stub(
            Ompt.class,
            Map.of(
                "newUnwatchedThread", given -> new Thread((Runnable) given[1], (String) given[0])));
    return tool.initialize(
        stub(
            ToolContext.class,
            Map.of(
                "ompt", given -> ompt,
                "warn", given -> warnings.add((String) given[0]),
                "newThreadSlot", given -> newSlot(),
                "newRegionSlot", given -> newSlot(),
                "newTaskSlot", given -> newSlot())));
  }

  public long now() {
    return now;
  }

  public void pass(long millis) {
    now += millis * MILLIS;
  }

  public void passNanos(long nanos) {
    now += nanos;
  }

  public WaitId waitId(String name) {
    return new FakeWaitId(++lastId, name);
  }

  /** Returns a thread of no pool. */
  public Actor outsider(String name) {
    return new Actor(name, null);
  }

  /** Returns a thread of the one pool. */
  public Actor worker(String name) {
    return new Actor(name, pool);
  }

  private static DataSlot<Object, Object> newSlot() {
    IdentityHashMap<Object, Object> values = new IdentityHashMap<>();
    return new DataSlot<>() {
      @Override
      public Object get(Object owner) {
        return values.get(owner);
      }

      @Override
      public void set(Object owner, Object value) {
        values.put(owner, value);
      }
    };
  }

  /** One simulated thread. */
  public final class Actor implements OmptThread {
    private final long id = ++lastId;
    private final Thread javaThread;
    private final Pool ownPool;
    private final Deque<Task> stack = new ArrayDeque<>();
    private final List<Region> teams = new ArrayList<>();
    private ThreadState waitState;
    private WaitId waitId;

    private Actor(String name, Pool ownPool) {
      this.javaThread = new Thread(name);
      this.ownPool = ownPool;
      stack.push(new FakeTask(++lastId, Set.of(TaskFlag.INITIAL), Site.UNKNOWN, null));
    }

    /** Opens a region that may use so many of the pool's workers. */
    public Region open(String method, int workers, Invoker invoker) {
      Region region =
          new FakeRegion(
              ++lastId, Region.Kind.FORK_JOIN, Simulation.site(method), workers, invoker, pool);
      tool.parallelBegin(this, stack.peek(), region);
      enter(region, 0);
      return region;
    }

    public void close(Region region) {
      leave();
      tool.parallelEnd(this, stack.peek(), region);
    }

    public void enter(Region region, int index) {
      teams.add(region);
      stack.push(new FakeTask(++lastId, Set.of(TaskFlag.IMPLICIT), region.site(), region));
      tool.implicitTask(this, Endpoint.BEGIN, region, stack.peek(), region.requestedSize(), index);
    }

    public void leave() {
      teams.remove(teams.size() - 1);
      tool.implicitTask(this, Endpoint.END, null, stack.pop(), 0, 0);
    }

    public Task fork(String method) {
      return create(method, Set.of(TaskFlag.EXPLICIT), stack.peek().region());
    }

    /** Submits a task that belongs to no region. */
    public Task submit(String method) {
      return create(method, Set.of(TaskFlag.EXPLICIT), null);
    }

    /** Creates an undeferred task and begins it. */
    public void invoke(String method) {
      run(create(method, Set.of(TaskFlag.EXPLICIT, TaskFlag.UNDEFERRED), stack.peek().region()));
    }

    /** Begins a task, and first joins its team if need be. */
    public void run(Task task) {
      if (task.region() != null && !teams.contains(task.region())) {
        enter(task.region(), 1);
      }
      tool.taskSchedule(this, stack.peek(), TaskStatus.SWITCH, task);
      stack.push(task);
    }

    /** Runs a whole task while the others stay as they are. */
    public void run(Task task, long millis) {
      run(task);
      pass(millis);
      complete();
    }

    public void complete() {
      tool.taskSchedule(this, stack.pop(), TaskStatus.COMPLETE, stack.peek());
    }

    public void discard(Task task) {
      tool.taskSchedule(this, task, TaskStatus.CANCEL, stack.peek());
    }

    public void read(Task producer) {
      tool.resultRead(this, producer);
    }

    public void await(ThreadState state) {
      await(state, waitId("something"));
    }

    public void await(ThreadState state, WaitId object) {
      waitState = state;
      waitId = object;
      tool.waiting(this, Endpoint.BEGIN, state, object);
    }

    public void wake() {
      tool.waiting(this, Endpoint.END, waitState, waitId);
    }

    public void taskgroup(Endpoint endpoint) {
      Task task = stack.peek();
      tool.syncRegion(this, SyncKind.TASKGROUP, endpoint, task.region(), task, waitId("group"));
    }

    private Task create(String method, Set<TaskFlag> flags, Region region) {
      Task task = new FakeTask(++lastId, flags, Simulation.site(method), region);
      tool.taskCreate(this, stack.peek(), task, Simulation.this);
      return task;
    }

    @Override
    public long id() {
      return id;
    }

    @Override
    public Thread javaThread() {
      return javaThread;
    }

    @Override
    public boolean isVirtual() {
      return false;
    }

    @Override
    public Pool pool() {
      return ownPool;
    }

    @Override
    public String group() {
      return ownPool == null ? javaThread.getName() : ownPool.name();
    }

    @Override
    public Site site() {
      return Site.UNKNOWN;
    }
  }
}
