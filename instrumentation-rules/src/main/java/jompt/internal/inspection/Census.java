package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import jompt.ompt.waits.Awaited;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one inspection, and what it could not know. Where virtual threads are too many, it
 * starts with a few of each wait and takes in others as the waits lead to them.
 */
final class Census {
  private static final int ALL_VIRTUAL_THREADS_UP_TO = 2_000;
  private static final int WAITERS_OF_ONE_OBJECT = 8;
  private static final int MAX_THREADS_LOOKED_UP = 2_000;

  private final Threads threads;
  private final List<Thread> everyone = new ArrayList<>();
  private final Map<Long, Sample> samples = new LinkedHashMap<>();
  private final List<Sample> inOrder = new ArrayList<>();
  private final Map<Long, String> endedNames = new LinkedHashMap<>();
  private final Map<Long, Thread> mountedByCarrierId = new HashMap<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private boolean hasEveryThread;
  private final Set<Long> lookedUp = new HashSet<>();

  Census(Threads threads) {
    this.threads = threads;
    List<Thread> platform = threads.platform();
    List<Thread> virtual = threads.virtual(platform);
    everyone.addAll(platform);
    everyone.addAll(virtual);
    hasEveryThread = threads.seesEveryVirtualThread();
    if (!hasEveryThread) {
      noteGap("Some virtual threads cannot be found, because jdk.trackAllThreads is false.");
    }
    if (!threads.seesMonitors()) {
      noteGap("Monitors and joins cannot be followed without the module java.management.");
    }
    for (Thread thread : virtual) {
      Thread carrier = Threads.carrierOf(thread);
      if (carrier != null) {
        mountedByCarrierId.put(Threads.idOf(carrier), thread);
      }
    }
    add(platform);
    add(virtual.size() <= ALL_VIRTUAL_THREADS_UP_TO ? virtual : fewOfEachWait(virtual));
  }

  private List<Thread> fewOfEachWait(List<Thread> virtual) {
    IdentityHashMap<Object, Integer> waiters = new IdentityHashMap<>();
    List<Thread> chosen = new ArrayList<>(mountedByCarrierId.values());
    for (Thread thread : virtual) {
      Object blocker = LockSupport.getBlocker(thread);
      int rank = waiters.merge(blocker == null ? thread.getState() : blocker, 1, Integer::sum);
      boolean hasRoom = chosen.size() < ALL_VIRTUAL_THREADS_UP_TO;
      if (rank <= WAITERS_OF_ONE_OBJECT && (hasRoom || (rank == 1 && Locks.isLock(blocker)))) {
        chosen.add(thread);
      }
      if (chosen.size() >= 2 * ALL_VIRTUAL_THREADS_UP_TO) {
        break;
      }
    }
    hasEveryThread = false;
    noteGap(
        "Of %d virtual threads, only a few at each wait and those they wait for were examined."
            .formatted(virtual.size()));
    return chosen;
  }

  private void add(List<Thread> found) {
    for (Sample sample : threads.sample(found, true)) {
      if (sample.state != Thread.State.TERMINATED
          && !Threads.isInfrastructure(sample)
          && samples.putIfAbsent(sample.id, sample) == null) {
        inOrder.add(sample);
      }
    }
  }

  /** Returns the application's threads so far. The list grows with calls of {@link #include}. */
  List<Sample> samples() {
    return inOrder;
  }

  List<Long> idsOf(Predicate<Sample> test) {
    return inOrder.stream().filter(test).map(sample -> sample.id).toList();
  }

  @Nullable Sample sampleOf(long id) {
    return samples.get(id);
  }

  /** Returns every thread that was alive at the start, examined or not. */
  List<Thread> everyone() {
    return everyone;
  }

  /** Makes sure that a thread which a wait leads to is in the answer, and returns its id. */
  long include(Thread thread) {
    long id = Threads.idOf(thread);
    if (samples.containsKey(id)) {
      return id;
    }
    if (thread.getState() == Thread.State.TERMINATED) {
      endedNames.put(id, Threads.nameOf(thread));
    } else if (Threads.isVirtual(thread) && lookedUp.size() < MAX_THREADS_LOOKED_UP) {
      lookedUp.add(id);
      add(List.of(thread));
    }
    return id;
  }

  boolean wasLookedUp(Sample sample) {
    return lookedUp.contains(sample.id);
  }

  boolean isAlive(long id) {
    return everyone.stream().anyMatch(thread -> Threads.idOf(thread) == id);
  }

  /** Adds a thread that has ended and of which not even the name is left. */
  long includeNameless(long id) {
    endedNames.putIfAbsent(id, "");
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

  /** Reads the threads again, without stacks, to see who has moved in the meantime. */
  Map<Long, Sample> resample() {
    Map<Long, Sample> later = new HashMap<>();
    for (Sample sample :
        threads.sample(inOrder.stream().map(each -> each.thread).toList(), false)) {
      later.put(sample.id, sample);
    }
    return later;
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
