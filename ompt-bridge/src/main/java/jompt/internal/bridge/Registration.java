package jompt.internal.bridge;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jompt.ompt.Callback;
import jompt.ompt.Callbacks;
import jompt.ompt.DataSlot;
import jompt.ompt.Ompt;
import jompt.ompt.OmptThread;
import jompt.ompt.Region;
import jompt.ompt.SetResult;
import jompt.ompt.Task;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;

/** One tool, and the callbacks that it has turned on. */
final class Registration implements ToolContext {
  final Tool tool;
  final AtomicBoolean active = new AtomicBoolean(true);
  final AtomicInteger exhaustions = new AtomicInteger();

  private final ToolRegistry registry;
  private final Ompt ompt;
  private final Demand wishes = new Demand();
  private final AtomicLong enabled = new AtomicLong();
  private volatile boolean initializing = true;

  Registration(Tool tool, ToolRegistry registry, Ompt ompt) {
    this.tool = tool;
    this.registry = registry;
    this.ompt = ompt;
  }

  /** Returns whether the tool accepts. */
  boolean initialize() {
    Set<String> overridden = new HashSet<>();
    Method[] callbacks = Callbacks.class.getMethods();
    for (Method method : tool.getClass().getMethods()) {
      if (method.getDeclaringClass() != Callbacks.class && overrides(method, callbacks)) {
        overridden.add(method.getName().toLowerCase(Locale.ROOT));
      }
    }
    for (Callback callback : Callback.values()) {
      set(
          callback,
          overridden.contains(
              callback == Callback.WAIT ? "waiting" : callback.omptName().replace("_", "")));
    }
    try {
      if (!tool.initialize(this)) {
        return false;
      }
    } finally {
      initializing = false;
    }
    addWishesTo(registry.demand());
    return true;
  }

  private void addWishesTo(Demand demand) {
    demand.tasks |= wishes.tasks;
    demand.callSites |= wishes.callSites;
    for (Callback callback : Callback.values()) {
      if (listensTo(callback)) {
        demand.add(callback);
      }
    }
  }

  private static boolean overrides(Method method, Method[] callbacks) {
    for (Method callback : callbacks) {
      if (callback.getName().equals(method.getName())
          && Arrays.equals(callback.getParameterTypes(), method.getParameterTypes())) {
        return true;
      }
    }
    return false;
  }

  boolean listensTo(Callback callback) {
    return active.get() && (enabled.get() & bit(callback)) != 0;
  }

  private void set(Callback callback, boolean on) {
    long before;
    do {
      before = enabled.get();
    } while (!enabled.compareAndSet(before, on ? before | bit(callback) : before & ~bit(callback)));
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave this object.
  private static long bit(Callback callback) {
    return 1L << callback.ordinal();
  }

  @Override
  public Ompt ompt() {
    return ompt;
  }

  @Override
  public SetResult setCallback(Callback callback, boolean enabled) {
    set(callback, enabled);
    if (initializing) {
      Demand soFar = new Demand();
      addWishesTo(soFar);
      return soFar.answerFor(callback);
    }
    registry.refresh();
    return registry.demand().answerFor(callback);
  }

  @Override
  public void trackTasks() {
    requireInitializing();
    wishes.tasks = true;
  }

  @Override
  public void rewriteCallSites() {
    requireInitializing();
    wishes.addProfile();
  }

  @Override
  public <T> DataSlot<OmptThread, T> newThreadSlot() {
    return new DataCarrier.Slot<>(openDemand().threadSlots++);
  }

  @Override
  public <T> DataSlot<Region, T> newRegionSlot() {
    return new DataCarrier.Slot<>(openDemand().regionSlots++);
  }

  @Override
  public <T> DataSlot<Task, T> newTaskSlot() {
    return new DataCarrier.Slot<>(openDemand().taskSlots++);
  }

  private Demand openDemand() {
    requireInitializing();
    return registry.demand();
  }

  private void requireInitializing() {
    if (!initializing) {
      throw new IllegalStateException("this may only be called in Tool.initialize");
    }
  }

  @Override
  public void finalizeTool() {
    registry.finish(this);
  }

  @Override
  public void warn(String message) {
    registry.warnings().add(message);
  }
}
