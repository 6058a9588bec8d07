package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.findings.Figures;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitView;

/** Says what threads wait for. Threads that do the same share a sentence. */
final class Sentences {
  private static final int MAX_SENTENCES = 8;

  private Sentences() {}

  /** Returns sentences of the form {@code "a" waits at SITE for OBJECT<ending>.} */
  static List<String> about(Collection<ThreadView> threads, Function<ThreadView, String> ending) {
    Map<String, List<String>> namesByPredicate = new LinkedHashMap<>();
    for (ThreadView thread : threads) {
      String predicate = placeOf(thread) + objectOf(thread.waiting()) + ending.apply(thread);
      namesByPredicate.computeIfAbsent(predicate, unused -> new ArrayList<>()).add(thread.name());
    }
    List<String> sentences = new ArrayList<>();
    int untold = 0;
    for (Map.Entry<String, List<String>> group : namesByPredicate.entrySet()) {
      List<String> names = group.getValue();
      if (sentences.size() < MAX_SENTENCES) {
        String verb = Words.verb(names.size(), " waits", " wait");
        sentences.add(Words.names(names, "and") + verb + group.getKey() + ".");
      } else {
        untold += names.size();
      }
    }
    if (untold > 0) {
      sentences.add("So it goes on for " + Figures.count(untold, "more thread") + ".");
    }
    return sentences;
  }

  /** Returns where threads wait, and then where the things that they wait for come from. */
  static List<String> sitesOf(Collection<ThreadView> threads) {
    List<String> sites = new ArrayList<>();
    for (ThreadView thread : threads) {
      thread.frames().stream().limit(1).forEach(frame -> sites.add(frame.toString()));
    }
    for (ThreadView thread : threads) {
      Awaited object = thread.waiting().object();
      if (object != null && object.origin() != null) {
        sites.add(object.origin());
      }
    }
    return sites;
  }

  static List<String> namesOf(Collection<ThreadView> threads) {
    return threads.stream().map(ThreadView::name).filter(name -> !name.isEmpty()).toList();
  }

  static List<Long> idsOf(Collection<ThreadView> threads) {
    return threads.stream().map(ThreadView::id).sorted().toList();
  }

  /** Returns "the ReentrantLock from SITE", or "a ReentrantLock" if its origin is not known. */
  static String nameOf(Awaited object) {
    return object.origin() == null
        ? "a " + object.type()
        : "the " + object.type() + " from " + object.origin();
  }

  private static String placeOf(ThreadView thread) {
    return thread.frames().isEmpty() ? "" : " at " + thread.frames().get(0);
  }

  private static String objectOf(WaitView wait) {
    Awaited object = wait.object();
    String name = object == null ? "an object" : nameOf(object);
    String phrase =
        switch (wait.kind()) {
          case LOCK, FUTURE, LATCH -> "for " + name;
          case READ_LOCK -> "for the read lock of " + name;
          case WRITE_LOCK -> "for the write lock of " + name;
          case MONITOR -> "to synchronize on " + name;
          case CLASS_INIT -> object == null ? "for a class" : "for class " + object.type();
          case GROUP -> "for a group of tasks to end";
          case JOIN -> "for the end of a thread";
          case BARRIER -> "for the other parties of " + name;
          case SEMAPHORE -> "for a permit of " + name;
          case CONDITION -> "for a signal on " + name;
          case CARRIER -> "for a carrier thread";
          case SLEEP -> "in Thread.sleep";
          case IO -> "for input or output";
          case IDLE -> "for a task";
          case PARK, NONE, ENDED -> "in LockSupport.park";
        };
    return " " + phrase;
  }
}
