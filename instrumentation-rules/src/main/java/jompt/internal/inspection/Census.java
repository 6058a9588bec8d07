package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.JdkThreads;
import jompt.ompt.MemoryUse;
import jompt.ompt.waits.Awaited;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one look, and what it could not know. Where virtual threads are too many, it
 * starts with a few of each wait and takes in others as the waits lead to them. Stacks are read on
 * demand.
 */
final class Census {
  private static final int BYTES_PER_THREAD = 800;
  private static final int USUAL_VIRTUAL_THREADS = 2_000;
  private static final int WAITERS_OF_ONE_OBJECT = 8;
  private static final int STACKS_OF_ONE_OBJECT = 32;
  private static final int STACKS_OF_ONE_ACTIVITY = 256;
  private static final int MAX_THREADS_LOOKED_UP = 2_000;

  /** With no more threads than this, a pause for all of them is a short one. */
  private static final int FEW_THREADS = 150;

  final Depth depth;
  private final long stallNanos;
  private final JvmThreads threads;
  private final Recollection recollection;
  private final StackSource stackSource;
  private final List<Thread> platform;
  private final Map<Long, ThreadReading> readings = new HashMap<>();
  private final List<ThreadReading> inOrder = new ArrayList<>();
  private final Map<Long, String> endedNames = new LinkedHashMap<>();
  private final Map<Long, Thread> mountedByCarrierId = new HashMap<>();
  private final IdentityHashMap<Object, Integer> stacksByWait = new IdentityHashMap<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private final Set<Long> lookedUp = new HashSet<>();
  private boolean hasEveryThread;
  private boolean lacksStacks;

  Census(
      JvmThreads threads,
      Recollection recollection,
      StackSource stackSource,
      Depth depth,
      long stallNanos) {
    this.threads = threads;
    this.recollection = recollection;
    this.stackSource = stackSource;
    this.depth = depth;
    this.stallNanos = stallNanos;
    this.platform = threads.platform();
    hasEveryThread = threads.seesEveryVirtualThread() && depth != Depth.SKETCH;
    if (!threads.seesEveryVirtualThread()) {
      noteGap("Some virtual threads cannot be found, because jdk.trackAllThreads is false.");
    }
    if (threads.management() == null) {
      noteGap("Monitors and joins cannot be followed without the module java.management.");
    }
    add(platform);
    addVirtual();
  }

  private void addVirtual() {
    long fitting = MemoryUse.INSPECTION.bytes() / BYTES_PER_THREAD;
    VirtualChoice choice =
        new VirtualChoice(
            depth == Depth.SURVEY ? fitting : Math.min(USUAL_VIRTUAL_THREADS, fitting / 2));
    if (depth == Depth.SKETCH) {
      Facts.virtualThreadsToWatch().forEach(choice::offer);
    } else {
      threads.forEachVirtual(platform, choice::offer);
    }
    add(choice.chosen);
    if (choice.chosen.size() < choice.offered) {
      hasEveryThread = false;
      noteGap(
          String.format(
              Locale.ROOT,
              "Of %,d virtual threads, %,d were examined: a few at each wait, and those they wait for.",
              choice.offered,
              choice.chosen.size()));
      for (ThreadReading reading : inOrder) {
        int[] counts = reading.isVirtual() ? choice.byBlocker.remove(reading.blocker) : null;
        reading.alike = counts == null ? 0 : counts[1];
      }
    }
  }

  /** Takes every virtual thread up to a number, and from there on a few at each object. */
  private static final class VirtualChoice {
    final long limit;
    final List<Thread> chosen = new ArrayList<>();

    /** How many waiters of each object were taken, and how many were left out. */
    final IdentityHashMap<Object, int[]> byBlocker = new IdentityHashMap<>();

    long offered;

    VirtualChoice(long limit) {
      this.limit = limit;
    }

    void offer(Thread thread) {
      offered++;
      Object blocker = LockSupport.getBlocker(thread);
      int[] counts = blocker == null ? null : byBlocker.get(blocker);
      boolean isTelling = counts == null ? blocker != null : counts[0] < WAITERS_OF_ONE_OBJECT;
      long room = !isTelling ? limit : LockWaits.isLock(blocker) ? 2 * limit : limit + limit / 2;
      if (chosen.size() < room
          || JdkThreads.carrierOf(thread) != null
          || (blocker == null
              && chosen.size() < 2 * limit
              && thread.getState() == Thread.State.BLOCKED)) {
        chosen.add(thread);
        if (blocker != null) {
          byBlocker.computeIfAbsent(blocker, unused -> new int[2])[0]++;
        }
      } else if (counts != null) {
        counts[1]++;
      }
    }
  }

  private void add(List<Thread> found) {
    for (ThreadReading reading :
        threads.read(
            found.stream().filter(thread -> !JvmThreads.isInfrastructure(thread)).toList())) {
      if (reading.activity != Activity.ENDED && readings.putIfAbsent(reading.id, reading) == null) {
        inOrder.add(reading);
        if (depth != Depth.SKETCH) {
          recollection.note(reading, true);
        }
        if (reading.carrier != null) {
          mountedByCarrierId.put(JdkThreads.idOf(reading.carrier), reading.thread);
        }
        if (reading.stack != null) {
          countStack(reading);
        }
      }
    }
  }

  /** Returns whether a thread has done the same for long enough to be worth a closer look. */
  boolean hasLasted(ThreadReading reading) {
    return hasLasted(reading.nanos);
  }

  boolean hasLasted(long nanos) {
    return depth != Depth.SKETCH && nanos >= stallNanos;
  }

  /** Reads the stacks of some of the threads: a few at each wait, and the rarest waits first. */
  void readStacks(Collection<ThreadReading> wanted) {
    IdentityHashMap<ThreadReading, Integer> ranks = new IdentityHashMap<>();
    List<ThreadReading> chosen = new ArrayList<>();
    int thrift = stackSource.isDear(platform.size()) ? 4 : 1;
    for (ThreadReading reading : wanted) {
      if (reading.stack == null) {
        int rank = countStack(reading);
        if (depth == Depth.SURVEY
            || rank
                <= (reading.blocker == null ? STACKS_OF_ONE_ACTIVITY : STACKS_OF_ONE_OBJECT)
                    / thrift) {
          ranks.put(reading, rank);
          chosen.add(reading);
        }
      }
    }
    chosen.sort(Comparator.comparing(ranks::get));
    load(chosen);
  }

  private int countStack(ThreadReading reading) {
    return stacksByWait.merge(
        reading.blocker == null ? reading.activity : reading.blocker, 1, Integer::sum);
  }

  /** Returns the stack of a thread that a lasting wait leads to. */
  CallStack stackOf(ThreadReading reading) {
    if (reading.stack == null) {
      load(List.of(reading));
    }
    return reading.stack();
  }

  private void load(List<ThreadReading> wanted) {
    if (depth == Depth.SKETCH) {
      return;
    }
    wanted.forEach(reading -> reading.stack = CallStack.UNREAD);
    // To read the stack of a thread that waits for a carrier, the JDK queues it once more.
    List<ThreadReading> readable =
        wanted.stream().filter(reading -> reading.activity != Activity.READY).toList();
    boolean isWhole =
        readable.isEmpty()
            || (recollection.hasRoomForStacks()
                && stackSource.read(
                    readable,
                    platform.size(),
                    depth,
                    (reading, frames) -> {
                      boolean hasStayed =
                          reading.isSameWaitAs(threads.read(List.of(reading.thread)).get(0));
                      reading.stack =
                          recollection.keep(
                              reading,
                              frames,
                              hasStayed && (reading.isWaiting() || reading.cpuNanos > 0));
                      return recollection.hasRoomForStacks();
                    }));
    if (!isWhole) {
      lacksStacks = true;
      noteGap("Some stacks were not read, to keep within the limits on memory and pauses.");
    }
  }

  /** Reads a running thread's stack once more, or returns nothing if that is not affordable. */
  List<StackTraceElement> sample(ThreadReading reading) {
    List<StackTraceElement> stack = new ArrayList<>();
    stackSource.read(
        List.of(reading),
        platform.size(),
        depth,
        (same, frames) -> {
          stack.addAll(frames);
          return true;
        });
    return stack;
  }

  /** Returns whether the JVM may be stopped for a dump of all its threads. */
  boolean mayDump() {
    return depth.isAsked() || (depth == Depth.UNASKED && platform.size() <= FEW_THREADS);
  }

  /** Returns the application's threads so far. The list grows with calls of {@link #include}. */
  List<ThreadReading> readings() {
    return inOrder;
  }

  List<Thread> platformThreads() {
    return platform;
  }

  List<Long> idsOf(Predicate<ThreadReading> test) {
    return inOrder.stream().filter(test).map(reading -> reading.id).toList();
  }

  @Nullable ThreadReading readingOf(long id) {
    return readings.get(id);
  }

  @Nullable ThreadReading readingOf(Thread thread) {
    return readings.get(JdkThreads.idOf(thread));
  }

  /** Shows a visitor every thread, examined or not. A sketch has only those that it examines. */
  void forEachThread(Consumer<Thread> visitor) {
    platform.forEach(visitor);
    if (hasEveryThread || depth == Depth.SKETCH) {
      List.copyOf(inOrder).stream()
          .filter(ThreadReading::isVirtual)
          .forEach(reading -> visitor.accept(reading.thread));
    } else {
      threads.forEachVirtual(platform, visitor);
    }
  }

  /** Makes sure that a thread which a wait leads to is in the answer, and returns its id. */
  long include(Thread thread) {
    long id = JdkThreads.idOf(thread);
    if (readings.containsKey(id)) {
      return id;
    }
    if (new ThreadReading(thread).activity == Activity.ENDED) {
      endedNames.put(id, JvmThreads.nameOf(thread));
    } else if (lookedUp.size() < MAX_THREADS_LOOKED_UP && lookedUp.add(id)) {
      add(List.of(thread));
    }
    return id;
  }

  /**
   * Does the same for threads of which only the ids are known, and returns those that have ended.
   */
  Set<Long> includeOrFindEnded(Collection<Long> ids) {
    Set<Long> missing = new HashSet<>(ids);
    missing.removeAll(readings.keySet());
    if (missing.isEmpty() || depth == Depth.SKETCH || !threads.seesEveryVirtualThread()) {
      return Set.of();
    }
    forEachThread(
        thread -> {
          if (missing.remove(JdkThreads.idOf(thread))) {
            include(thread);
          }
        });
    return missing;
  }

  boolean wasLookedUp(ThreadReading reading) {
    return lookedUp.contains(reading.id);
  }

  /** Adds a thread that has ended, and of which at most the name is left. */
  long includeEnded(long id, String name) {
    endedNames.putIfAbsent(id, name);
    return id;
  }

  Map<Long, String> endedNames() {
    return endedNames;
  }

  Map<Long, Thread> mountedByCarrierId() {
    return mountedByCarrierId;
  }

  boolean hasEveryThread() {
    return hasEveryThread;
  }

  /** Returns whether stacks were left unread that a later look may be able to afford. */
  boolean lacksStacks() {
    return lacksStacks;
  }

  /** Reads the threads again, in the same order, to see who has moved in the meantime. */
  List<ThreadReading> readAgain() {
    return depth == Depth.SKETCH
        ? inOrder
        : threads.read(inOrder.stream().map(each -> each.thread).toList());
  }

  static Awaited describe(Object object, String type, @Nullable String origin) {
    return new Awaited(System.identityHashCode(object), type, origin);
  }

  void noteGap(String sentence) {
    gaps.add(sentence);
  }

  Collection<String> gaps() {
    return gaps;
  }
}
