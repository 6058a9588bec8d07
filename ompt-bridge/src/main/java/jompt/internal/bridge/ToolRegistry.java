package jompt.internal.bridge;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jompt.ompt.Callback;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;

/**
 * The tools of one run, and which of them listens to what.
 *
 * <p>A row of the table of listeners is replaced whole and never changed. Hooks read it with plain
 * loads, so a callback may still arrive just after it was turned off.
 */
@SuppressWarnings("EnumOrdinal") // The table is indexed by ordinal, because every event reads it.
public final class ToolRegistry {
  /**
   * An application near the end of its stack or heap makes any tool throw, so a few are forgiven.
   */
  private static final int FORGIVEN_EXHAUSTIONS = 10_000;

  private static final Callback[] CALLBACKS = Callback.values();

  private final Demand demand = new Demand();
  private final Warnings warnings = new Warnings();
  private final AtomicLong lostCallbacks = new AtomicLong();
  private final AtomicInteger version = new AtomicInteger();
  private final Runnable awaitCallbacksUnderWay;
  private volatile List<Registration> registrations = List.of();
  final Tool[][] listeners = new Tool[CALLBACKS.length][0];

  public ToolRegistry(Runnable awaitCallbacksUnderWay) {
    this.awaitCallbacksUnderWay = awaitCallbacksUnderWay;
  }

  /** Initializes the tools, and keeps those that accept. */
  public void initialize(List<Tool> tools, Ompt ompt) {
    List<Registration> accepted = new ArrayList<>();
    for (Tool tool : tools) {
      Registration registration = new Registration(tool, this, ompt);
      try {
        if (registration.initialize()) {
          accepted.add(registration);
        }
      } catch (Throwable fault) {
        warnings.add("tool " + nameOf(tool) + " is switched off, because initialize threw", fault);
      }
    }
    registrations = List.copyOf(accepted);
    refresh();
  }

  /** Finishes each tool that is still active. */
  public void finishAll() {
    for (Registration registration : registrations) {
      finish(registration);
    }
  }

  void finish(Registration registration) {
    if (!registration.active.getAndSet(false)) {
      return;
    }
    refresh();
    awaitCallbacksUnderWay.run();
    try {
      registration.tool.finish();
    } catch (Throwable fault) {
      warnings.add("tool " + nameOf(registration.tool) + " threw in finish", fault);
    }
  }

  /** Returns the tools that have some callback turned on. */
  public Set<Tool> listeningTools() {
    Set<Tool> tools = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Tool[] some : listeners) {
      Collections.addAll(tools, some);
    }
    return tools;
  }

  public Demand demand() {
    return demand;
  }

  public Warnings warnings() {
    return warnings;
  }

  /** Returns how many callbacks were cut short by a full stack or heap. */
  public long lostCallbacks() {
    return lostCallbacks.get();
  }

  boolean isEmpty() {
    return registrations.isEmpty();
  }

  @SuppressWarnings("ReferenceEquality") // A tool's equals is foreign code.
  void failed(Tool tool, Callback callback, Throwable fault) {
    for (Registration registration : registrations) {
      if (registration.tool != tool) {
        continue;
      }
      if (fault instanceof VirtualMachineError
          && registration.exhaustions.incrementAndGet() <= FORGIVEN_EXHAUSTIONS) {
        lostCallbacks.incrementAndGet();
      } else if (registration.active.getAndSet(false)) {
        refresh();
        warnings.add(
            "tool "
                + nameOf(tool)
                + " is switched off, because its "
                + callback.omptName()
                + " callback threw",
            fault);
      }
    }
  }

  /** Rebuilds the table, and again if another thread changed something meanwhile. */
  void refresh() {
    version.incrementAndGet();
    int seen;
    do {
      seen = version.get();

      for (Callback callback : CALLBACKS) {
        List<Tool> tools = new ArrayList<>();
        for (Registration registration : registrations) {
          if (registration.listensTo(callback)) {
            tools.add(registration.tool);
          }
        }
        Tool[] row = tools.toArray(new Tool[0]);
        VarHandle.releaseFence();
        listeners[callback.ordinal()] = row;
      }
      VarHandle.fullFence();
    } while (seen != version.get());
  }

  private static String nameOf(Tool tool) {
    try {
      return tool.name();
    } catch (RuntimeException fault) {
      return tool.getClass().getName();
    }
  }
}
