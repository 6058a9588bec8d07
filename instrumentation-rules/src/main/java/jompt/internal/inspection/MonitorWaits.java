package jompt.internal.inspection;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.probes.JdkMethods;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits in {@code synchronized}, {@code Object.wait} and {@code Thread.join}. */
final class MonitorWaits {
  private static final String SNAPSHOT = "jdk.internal.vm.ThreadSnapshot";
  private static final PrivateField HELD = PrivateField.of(SNAPSHOT, "locks");
  private static final PrivateField HELD_OBJECT = PrivateField.of(SNAPSHOT + "$ThreadLock", "obj");
  private static final PrivateField BLOCKER = PrivateField.of(SNAPSHOT, "blocker");
  private static final PrivateField BLOCKER_OBJECT =
      PrivateField.of(SNAPSHOT + "$ThreadBlocker", "obj");

  private final Census census;
  private final JvmThreads threads;

  /** Since JDK 25; before, nothing tells which monitor a virtual thread waits for. */
  private final @Nullable Method takeSnapshot;

  private @Nullable IdentityHashMap<Object, ThreadReading> holders;

  private @Nullable List<Long> platformHolders;
  private @Nullable Map<Integer, List<Thread>> threadsByHash;

  MonitorWaits(Census census, JvmThreads threads, JdkMethods methods) {
    this.threads = threads;
    this.census = census;
    this.takeSnapshot = methods.find(SNAPSHOT, "of", Thread.class);
  }

  /** Explains a thread that is {@code BLOCKED}. */
  Cause entering(ThreadReading waiter) {
    ThreadReading.Monitor monitor = monitorOf(waiter);
    List<Need> needs = new ArrayList<>();
    if (monitor == null) {
      guessOwner(waiter, needs);
    } else {
      addOwner(waiter, monitor, needs);
    }
    return new Cause(WaitKind.MONITOR, describe(monitor), !needs.isEmpty(), needs);
  }

  /** Explains a thread in {@code Object.wait}. */
  Cause waitingOn(ThreadReading waiter) {
    ThreadReading.Monitor monitor = monitorOf(waiter);
    // Without a stack, a wait on a thread's monitor is only presumably a join.
    boolean isJoin = waiter.stack().isCalling("java.lang.Thread", "join");
    List<Long> joined =
        monitor != null && (isJoin || waiter.stack().isEmpty()) ? threadsWith(monitor) : List.of();
    if (isJoin || !joined.isEmpty()) {
      return new Cause(
          WaitKind.JOIN,
          null,
          !joined.isEmpty(),
          joined.isEmpty() ? List.of() : List.of(new Need(Role.JOINED, isJoin, joined, List.of())));
    }
    List<Need> needs = new ArrayList<>();
    if (monitor != null) {
      addOwner(waiter, monitor, needs);
    }
    return new Cause(WaitKind.CONDITION, describe(monitor), true, needs);
  }

  private List<Long> threadsWith(ThreadReading.Monitor monitor) {
    if (threadsByHash == null) {
      threadsByHash =
          census.platformThreads().stream()
              .collect(Collectors.groupingBy(System::identityHashCode));
    }
    return threadsByHash.getOrDefault(monitor.identityHash(), List.of()).stream()
        .filter(thread -> matches(monitor, thread))
        .map(census::include)
        .toList();
  }

  private void addOwner(ThreadReading waiter, ThreadReading.Monitor monitor, List<Need> needs) {
    // JDK 21 names the carrier of a virtual owner, and JDK 25 names nobody.
    Thread mounted = census.mountedByCarrierId().get(monitor.ownerId());
    List<Long> owners = new ArrayList<>();
    if (mounted != null) {
      owners.add(census.include(mounted));
    } else if (monitor.ownerId() >= 0) {
      owners.add(monitor.ownerId());
    } else if (waiter.activity == Activity.BLOCKED
        && takeSnapshot != null
        && census.hasLasted(waiter)) {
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
  private void guessOwner(ThreadReading waiter, List<Need> needs) {
    if (!JdkThreads.isVirtual(waiter.thread) || takeSnapshot != null || !census.hasLasted(waiter)) {
      return;
    }
    census.noteGap(
        "Before JDK 25, the JVM does not tell which monitor a virtual thread waits for.");
    Management management = threads.management();
    List<Long> inSynchronized =
        platformHolders != null
            ? platformHolders
            : management != null && census.mayDump() ? management.monitorHolders() : List.of();
    platformHolders = inSynchronized;
    List<Long> candidates =
        census.idsOf(
            other ->
                other.id != waiter.id
                    && (other.carrier != null || inSynchronized.contains(other.id)));
    if (!candidates.isEmpty()) {
      needs.add(new Need(Role.OWNER, false, candidates, List.of()));
    }
  }

  private ThreadReading.@Nullable Monitor monitorOf(ThreadReading waiter) {
    if (waiter.monitor != null) {
      return waiter.monitor;
    }
    Object object =
        waiter.stack().isEmpty() ? null : BLOCKER_OBJECT.find(BLOCKER.find(snapshotOf(waiter)));
    return object == null
        ? null
        : new ThreadReading.Monitor(
            object.getClass().getName(), System.identityHashCode(object), -1);
  }

  /** Returns the monitors held by threads that do not compute. Each stops only its own thread. */
  private IdentityHashMap<Object, ThreadReading> holders() {
    if (holders == null) {
      holders = new IdentityHashMap<>();
      for (ThreadReading reading : census.readings()) {
        Object snapshot = snapshotOf(reading);
        if (HELD.find(snapshot) instanceof Object[] held) {
          for (Object lock : held) {
            holders.put(HELD_OBJECT.get(lock), reading);
          }
          // A thread in Object.wait still lists the monitor that it has let go of.
          holders.remove(BLOCKER_OBJECT.find(BLOCKER.find(snapshot)), reading);
        }
      }
    }
    return holders;
  }

  private @Nullable Object snapshotOf(ThreadReading reading) {
    return reading.activity != Activity.READY && !reading.isBusy
        ? JdkMethods.call(takeSnapshot, null, reading.thread)
        : null;
  }

  private static boolean matches(ThreadReading.Monitor monitor, @Nullable Object object) {
    return object != null
        && object.getClass().getName().equals(monitor.className())
        && System.identityHashCode(object) == monitor.identityHash();
  }

  private static @Nullable Awaited describe(ThreadReading.@Nullable Monitor monitor) {
    return monitor == null ? null : new Awaited(monitor.identityHash(), monitor.className(), null);
  }
}
