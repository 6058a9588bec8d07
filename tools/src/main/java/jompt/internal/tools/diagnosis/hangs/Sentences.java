package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.PoolView;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitView;

/** Says what threads wait for. Threads that do the same share a sentence. */
public final class Sentences {
  private static final int MAX_SENTENCES = 8;

  private Sentences() {}

  /** Returns sentences of the form {@code "a" waits at SITE for OBJECT<ending>.} */
  static List<String> about(Collection<ThreadView> threads, Function<ThreadView, String> ending) {
    return about(threads, ending, unused -> "", MAX_SENTENCES);
  }

  /** The same, with a closing that sums each group up. */
  static List<String> about(
      Collection<ThreadView> threads,
      Function<ThreadView, String> ending,
      Function<List<ThreadView>, String> closing,
      int limit) {
    Map<String, List<ThreadView>> byPredicate = new LinkedHashMap<>();
    for (ThreadView thread : threads) {
      String predicate = placeOf(thread) + " " + objectOf(thread.waiting()) + ending.apply(thread);
      byPredicate.computeIfAbsent(predicate, unused -> new ArrayList<>()).add(thread);
    }
    List<String> sentences = new ArrayList<>();
    long untold = 0;
    for (Map.Entry<String, List<ThreadView>> entry : byPredicate.entrySet()) {
      List<ThreadView> group = entry.getValue();
      if (sentences.size() < limit) {
        sentences.add(
            subject(group, "waits", "wait") + entry.getKey() + closing.apply(group) + ".");
      } else {
        untold += count(group);
      }
    }
    if (untold > 0) {
      sentences.add("So it goes on for " + Figures.count(untold, "more thread") + ".");
    }
    return sentences;
  }

  /** Returns the start of a sentence: the threads' names and a verb. */
  static String subject(Collection<ThreadView> threads, String singular, String plural) {
    long count = count(threads);
    return Words.subject(namesOf(threads), count) + " " + Words.verb(count, singular, plural);
  }

  static long count(Collection<ThreadView> threads) {
    return threads.stream().mapToLong(thread -> 1 + thread.alike()).sum();
  }

  static List<String> namesOf(Collection<ThreadView> threads) {
    return threads.stream()
        .sorted(Comparator.comparingLong(ThreadView::id))
        .map(ThreadView::name)
        .toList();
  }

  static List<Long> idsOf(Collection<ThreadView> threads) {
    return threads.stream().map(ThreadView::id).sorted().toList();
  }

  /** Returns "the ReentrantLock from SITE", or "a ReentrantLock" if its origin is not known. */
  static String nameOf(Awaited object) {
    if (object.origin() != null) {
      return "the " + object.type() + " from " + object.origin();
    }
    return ("AEIOaeio".indexOf(object.type().charAt(0)) < 0 ? "a " : "an ") + object.type();
  }

  static String placeOf(ThreadView thread) {
    return thread.frames().isEmpty() ? "" : " at " + thread.frames().get(0);
  }

  /** Returns an ending that names whom a thread waits for, if that is known. */
  static String culpritOf(Scene scene, ThreadView waiter) {
    for (Need need : scene.needsOf(waiter)) {
      List<ThreadView> culprits = scene.threads(need.threads());
      String because = need.isCertain() ? ", because of " : ", presumably because of ";
      PoolView pool = need.pools().isEmpty() ? null : scene.pool(need.pools().get(0));
      if (culprits.size() == 1) {
        return because + Words.name(culprits.get(0).name()) + placeOf(culprits.get(0));
      } else if (culprits.isEmpty()
          && pool != null
          && waiter.waiting().kind() != WaitKind.CARRIER) {
        return because + "a task that is queued in " + Words.pool(pool.load().identity());
      }
    }
    return "";
  }

  /** Returns a phrase such as "for the read lock of a ReentrantReadWriteLock". */
  public static String objectOf(WaitView wait) {
    Awaited object = wait.object();
    String name = object == null ? "an object" : nameOf(object);
    String address = object == null ? null : object.address();
    return switch (wait.kind()) {
      case LOCK, FUTURE, LATCH -> "for " + name;
      case RESOURCE ->
          object == null
              ? "for a unit"
              : "for "
                  + nameOf(new Awaited(0, object.type(), null))
                  + (object.origin() == null ? "" : " from " + object.origin());
      case READ_LOCK -> "for the read lock of " + name;
      case WRITE_LOCK -> "for the write lock of " + name;
      case MONITOR -> "to synchronize on " + name;
      case CLASS_INIT -> object == null ? "for a class" : "for class " + object.type();
      case GROUP -> "for a group of tasks to end";
      case JOIN -> "for the end of a thread";
      case BARRIER -> "for the other parties of " + name;
      case SEMAPHORE -> "for a permit of " + name;
      case QUEUE_FULL -> "for room in " + name;
      case CONDITION ->
          (object != null && object.type().matches("\\w+(Queue|Deque)")
                  ? "for an item in "
                  : "for a signal on ")
              + name;
      case PROCESS -> "for a child process to end";
      case SPIN -> object == null ? "in a loop" : "in a loop over " + object.type();
      case CARRIER -> "for a carrier thread";
      case SLEEP -> "in Thread.sleep";
      case IO ->
          object == null
              ? "for input or output"
              : "for " + name + (address == null ? "" : ApplicationData.mark(" to " + address, ""));
      case IDLE -> "for work";
      case PARK, NONE, ENDED -> object == null ? "in LockSupport.park" : "for " + name;
    };
  }
}
