package jompt.internal.tools.diagnosis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.ompt.Frames;
import jompt.ompt.findings.Finding;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.ThreadView;

/** A {@link Diagnosis} that is being written. What is added first comes first. */
public final class Draft {
  private static final int MAX_LISTED = 32;
  private static final int MAX_STACKS = 6;
  private static final int FRAMES_BELOW_APPLICATION = 16;

  private final Kind kind;
  private final Object subject;
  private final List<String> sentences = new ArrayList<>();
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> sites = new LinkedHashSet<>();
  private final Set<String> origins = new LinkedHashSet<>();
  private final Set<Long> threadIds = new HashSet<>();
  private final Map<List<StackTraceElement>, Set<String>> namesByStack = new LinkedHashMap<>();
  private String advice;

  /** Starts one. The subject's text tells it from others of its kind. */
  public Draft(Kind kind, Object subject) {
    this.kind = kind;
    this.subject = subject;
    this.advice = kind.advice();
  }

  /** Adds a sentence to the message. */
  public Draft say(String sentence) {
    sentences.add(sentence);
    return this;
  }

  /** Adds sentences to the message. */
  public Draft say(List<String> more) {
    sentences.addAll(more);
    return this;
  }

  /** Replaces the kind's usual advice. */
  public Draft advise(String fitting) {
    advice = fitting;
    return this;
  }

  /** Adds places in the code. */
  public Draft at(Collection<?> places) {
    places.forEach(place -> sites.add(place.toString()));
    return this;
  }

  /** Adds the names of threads. */
  public Draft naming(Collection<String> threads) {
    threads.stream().filter(name -> !name.isEmpty()).forEach(names::add);
    return this;
  }

  /** Adds threads whose waits it explains. */
  public Draft about(Collection<ThreadView> threads) {
    return showing(threads).explaining(threads);
  }

  /**
   * Adds threads with their places, their stacks and where the objects that they await come from.
   */
  public Draft showing(Collection<ThreadView> threads) {
    for (ThreadView thread : threads) {
      naming(List.of(thread.name())).at(thread.frames().stream().limit(1).toList());
      Awaited object = thread.waiting().object();
      if (object != null && object.origin() != null && object.origin().endsWith(")")) {
        origins.add(object.origin());
      }
      if (!thread.stack().isEmpty()) {
        namesByStack
            .computeIfAbsent(shortened(thread), unused -> new LinkedHashSet<>())
            .add(thread.name());
      }
    }
    return this;
  }

  /** Notes that it explains the waits of further threads. */
  public Draft explaining(Collection<ThreadView> threads) {
    threads.forEach(thread -> threadIds.add(thread.id()));
    return this;
  }

  /** Returns the diagnosis of a cause that has lasted for {@code nanos}. */
  public Diagnosis finish(boolean proven, long nanos) {
    sites.addAll(origins);
    List<Finding.Stack> stacks =
        namesByStack.entrySet().stream()
            .limit(MAX_STACKS)
            .map(group -> new Finding.Stack(listed(group.getValue()), Words.stack(group.getKey())))
            .toList();
    Finding finding =
        new Finding(
                kind.label(),
                proven,
                true,
                String.join(" ", sentences),
                advice,
                listed(names),
                listed(sites))
            .withStacks(stacks)
            .during(Instant.now().minusNanos(nanos), null);
    return new Diagnosis(kind.label() + " " + subject, finding, Set.copyOf(threadIds), nanos);
  }

  private static List<String> listed(Collection<String> texts) {
    return texts.stream().limit(MAX_LISTED).toList();
  }

  /** Returns a stack down to a few frames below the application's. */
  private static List<StackTraceElement> shortened(ThreadView thread) {
    List<StackTraceElement> stack = thread.stack();
    int own = 0;
    while (own < stack.size() && Frames.ownerOf(stack.get(own)) != Frames.Owner.APPLICATION) {
      own++;
    }
    return stack.subList(
        0, Math.min(stack.size(), (own == stack.size() ? 0 : own) + FRAMES_BELOW_APPLICATION));
  }
}
