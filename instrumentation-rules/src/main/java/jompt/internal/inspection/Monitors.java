package jompt.internal.inspection;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits in {@code synchronized}, {@code Object.wait} and {@code Thread.join}. */
final class Monitors {
  private static final String SNAPSHOT = "jdk.internal.vm.ThreadSnapshot";
  private static final JdkField HELD = JdkField.of(SNAPSHOT, "locks");
  private static final JdkField HELD_OBJECT = JdkField.of(SNAPSHOT + "$ThreadLock", "obj");
  private static final JdkField BLOCKER = JdkField.of(SNAPSHOT, "blocker");
  private static final JdkField BLOCKER_OBJECT = JdkField.of(SNAPSHOT + "$ThreadBlocker", "obj");

  private final Census census;
  private final Threads threads;

  /** Since JDK 25; before, nothing tells which monitor a virtual thread waits for. */
  private final @Nullable Method takeSnapshot;

  private @Nullable IdentityHashMap<Object, Sample> holders;

  private @Nullable List<Long> platformHolders;

  Monitors(Census census, Threads threads, JdkMethods methods) {
    this.threads = threads;
    this.census = census;
    this.takeSnapshot = methods.find(SNAPSHOT, "of", Thread.class);
  }

  /** Explains a thread that is {@code BLOCKED}. */
  Cause entering(Sample waiter) {
    Sample.Monitor monitor = monitorOf(waiter);
    List<Need> needs = new ArrayList<>();
    if (monitor == null) {
      guessOwner(waiter, needs);
    } else {
      addOwner(waiter, monitor, needs);
    }
    return new Cause(WaitKind.MONITOR, describe(monitor), !needs.isEmpty(), needs);
  }

  /** Explains a thread in {@code Object.wait}. */
  Cause waitingOn(Sample waiter) {
    Sample.Monitor monitor = monitorOf(waiter);
    if (waiter.isCalling("java.lang.Thread", "join")) {
      return joining(monitor);
    }
    List<Need> needs = new ArrayList<>();
    if (monitor != null) {
      addOwner(waiter, monitor, needs);
    }
    return new Cause(WaitKind.CONDITION, describe(monitor), true, needs);
  }

  private Cause joining(Sample.@Nullable Monitor monitor) {
    List<Long> joined =
        monitor == null ? List.of() : census.idsOf(sample -> matches(monitor, sample.thread));
    List<Need> needs =
        joined.isEmpty() ? List.of() : List.of(new Need(Role.JOINED, true, joined, List.of()));
    return new Cause(WaitKind.JOIN, null, !joined.isEmpty(), needs);
  }

  private void addOwner(Sample waiter, Sample.Monitor monitor, List<Need> needs) {
    // JDK 21 names the carrier of a virtual owner, and JDK 25 names nobody.
    Thread mounted = census.mountedByCarrierId().get(monitor.ownerId());
    List<Long> owners = new ArrayList<>();
    if (mounted != null) {
      owners.add(census.include(mounted));
    } else if (monitor.ownerId() >= 0) {
      owners.add(monitor.ownerId());
    } else if (waiter.state == Thread.State.BLOCKED && takeSnapshot != null) {
      holders()
          .forEach(
              (object, holder) -> {
                if (matches(monitor, object)) {
                  owners.add(holder.id);
                }
              });
    }
    if (!owners.isEmpty() && !owners.contains(waiter.id)) {
      needs.add(new Need(Role.OWNER, true, List.copyOf(owners), List.of()));
    }
  }

  /** On JDK 21 a virtual thread that holds a monitor stays mounted, which narrows the choice. */
  private void guessOwner(Sample waiter, List<Need> needs) {
    if (!Threads.isVirtual(waiter.thread) || takeSnapshot != null) {
      return;
    }
    census.noteGap(
        "Before JDK 25, the JVM does not tell which monitor a virtual thread waits for.");
    List<Long> inSynchronized =
        platformHolders == null ? threads.platformMonitorHolders() : platformHolders;
    platformHolders = inSynchronized;
    List<Long> candidates =
        census.idsOf(
            other ->
                other.id != waiter.id
                    && (Threads.carrierOf(other.thread) != null
                        || inSynchronized.contains(other.id)));
    if (!candidates.isEmpty()) {
      needs.add(new Need(Role.OWNER, false, candidates, List.of()));
    }
  }

  private Sample.@Nullable Monitor monitorOf(Sample waiter) {
    if (waiter.monitor != null) {
      return waiter.monitor;
    }
    Object object = BLOCKER_OBJECT.find(BLOCKER.find(snapshotOf(waiter)));
    return object == null
        ? null
        : new Sample.Monitor(object.getClass().getName(), System.identityHashCode(object), -1);
  }

  /** Returns the monitors held by threads that stand still. The others' do not matter. */
  private IdentityHashMap<Object, Sample> holders() {
    if (holders == null) {
      holders = new IdentityHashMap<>();
      for (Sample sample : census.samples()) {
        Object snapshot = snapshotOf(sample);
        if (HELD.find(snapshot) instanceof Object[] held) {
          for (Object lock : held) {
            holders.put(HELD_OBJECT.get(lock), sample);
          }
          // A thread in Object.wait still lists the monitor that it has let go of.
          holders.remove(BLOCKER_OBJECT.find(BLOCKER.find(snapshot)), sample);
        }
      }
    }
    return holders;
  }

  private @Nullable Object snapshotOf(Sample sample) {
    boolean standsStill = sample.isWaiting() || sample.state == Thread.State.BLOCKED;
    return standsStill ? JdkMethods.call(takeSnapshot, null, sample.thread) : null;
  }

  private static boolean matches(Sample.Monitor monitor, @Nullable Object object) {
    return object != null
        && object.getClass().getName().equals(monitor.className())
        && System.identityHashCode(object) == monitor.identityHash();
  }

  private static @Nullable Awaited describe(Sample.@Nullable Monitor monitor) {
    return monitor == null ? null : new Awaited(monitor.identityHash(), monitor.className(), null);
  }
}
