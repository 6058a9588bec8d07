package jompt.internal.tools.diagnosis.hangs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.internal.tools.diagnosis.Draft;
import jompt.internal.tools.diagnosis.Kind;
import jompt.internal.tools.diagnosis.Words;
import jompt.ompt.Site;
import jompt.ompt.waits.ResourceView;
import jompt.ompt.waits.ResourceView.Taker;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitKind;

/** Finds resources whose units are all taken, with none coming back. */
final class ExhaustedResources {
  private static final int MAX_TAKERS_TOLD = 6;

  private ExhaustedResources() {}

  /** What the taker of a unit does now. */
  private enum Whereabouts {
    ENDED,
    IDLE,
    RETURNED,
    WAITS_FOR_ANOTHER,
    STUCK,
    AT_WORK
  }

  static List<Diagnosis> among(Scene scene, List<ThreadView> candidates) {
    Set<Long> open = Set.copyOf(Sentences.idsOf(candidates));
    List<Diagnosis> found = new ArrayList<>();
    for (ResourceView resource : scene.stillResources()) {
      List<ThreadView> waiters = scene.threads(resource.waiters());
      // Where no hook counts the units, only the waiters' standing still shows that none came back.
      boolean isStuck = resource.progress() != 0 || waiters.stream().allMatch(scene::isStill);
      if (isStuck
          && waiters.stream().anyMatch(waiter -> open.contains(waiter.id()))
          && resource.takers().stream()
              .noneMatch(taker -> whereaboutsOf(scene, resource, taker) == Whereabouts.AT_WORK)) {
        found.add(diagnose(scene, resource, waiters));
      }
    }
    return found;
  }

  private static Whereabouts whereaboutsOf(Scene scene, ResourceView resource, Taker taker) {
    ThreadView thread = scene.thread(taker.threadId());
    if (thread == null || thread.waiting().kind() == WaitKind.ENDED) {
      return thread == null ? Whereabouts.AT_WORK : Whereabouts.ENDED;
    } else if (thread.waiting().kind() == WaitKind.IDLE) {
      return Whereabouts.IDLE;
    }
    boolean waitsHere = resource.waiters().contains(thread.id());
    // The unit may have been taken by a helper, which hands it to its caller.
    int helpers = waitsHere ? 1 : 2;
    if (hasLeft(thread, taker.frames().stream().limit(helpers).toList())) {
      return Whereabouts.RETURNED;
    }
    return waitsHere
        ? Whereabouts.WAITS_FOR_ANOTHER
        : scene.isBlocked(thread) ? Whereabouts.STUCK : Whereabouts.AT_WORK;
  }

  private static boolean hasLeft(ThreadView thread, List<Site> methods) {
    return !methods.isEmpty()
        && !thread.frames().isEmpty()
        && thread.frames().stream()
            .noneMatch(
                frame ->
                    methods.stream()
                        .anyMatch(
                            method ->
                                method.methodName().equals(frame.methodName())
                                    && method.className().equals(frame.className())));
  }

  private static Diagnosis diagnose(Scene scene, ResourceView resource, List<ThreadView> waiters) {
    Draft draft = new Draft(Kind.RESOURCE_EXHAUSTED, resource.resource().id());
    String noun =
        waiters.get(0).waiting().kind() == WaitKind.SEMAPHORE
            ? "permit"
            : resource.resource().type();
    boolean areAllOut = resource.capacity() > 1 && resource.takers().size() >= resource.capacity();
    draft.say(
        areAllOut
            ? "All " + resource.capacity() + " " + noun + "s are taken, and none comes back."
            : "No " + noun + " comes free for those who wait.");
    Map<String, List<String>> namesByStory = new LinkedHashMap<>();
    Set<Whereabouts> seen = EnumSet.noneOf(Whereabouts.class);
    List<ThreadView> stuck = new ArrayList<>();
    for (Taker taker : resource.takers()) {
      Whereabouts now = whereaboutsOf(scene, resource, taker);
      ThreadView thread = Objects.requireNonNull(scene.thread(taker.threadId()));
      seen.add(now);
      if (now == Whereabouts.STUCK) {
        stuck.add(thread);
      }
      String place = taker.frames().isEmpty() ? "" : " at " + taker.frames().get(0);
      namesByStory
          .computeIfAbsent(place + storyOf(now, thread), unused -> new ArrayList<>())
          .add(taker.name());
      draft.at(taker.frames().stream().limit(1).toList());
    }
    namesByStory.entrySet().stream()
        .sorted(Comparator.comparingInt(story -> -story.getValue().size()))
        .limit(MAX_TAKERS_TOLD)
        .forEach(
            story -> {
              List<String> names = story.getValue().stream().distinct().toList();
              draft.say(
                  Words.subject(names, names.size())
                      + " took "
                      + story.getValue().size()
                      + story.getKey()
                      + ".");
            });
    if (resource.takers().isEmpty()) {
      draft.say("Who took them is not known: only an agent that was there at the time sees that.");
    } else if (seen.equals(Set.of(Whereabouts.WAITS_FOR_ANOTHER))) {
      draft.advise(
          "Do not take a second unit while you hold one: pass the first down, or give it back before. More units only move the limit.");
    } else if (seen.equals(Set.of(Whereabouts.STUCK))) {
      draft.advise(
          "Give the unit back before a call that can block, or give that call a time limit.");
    } else if (!seen.contains(Whereabouts.WAITS_FOR_ANOTHER)) {
      draft.advise(
          "This is a leak. Give each unit back, or close what holds it, in a finally block or with try-with-resources.");
    }
    return draft
        .say(Sentences.about(waiters, waiter -> ""))
        .about(waiters)
        .showing(stuck)
        .finish(false, resource.stillNanos());
  }

  private static String storyOf(Whereabouts now, ThreadView thread) {
    return switch (now) {
      case ENDED -> ", and then ended";
      case IDLE -> ", in a task that has since ended";
      case RETURNED -> ", in a call that has since returned";
      case WAITS_FOR_ANOTHER -> ", and then asked for another";
      case STUCK, AT_WORK ->
          ", and then began to wait"
              + Sentences.placeOf(thread)
              + " "
              + Sentences.objectOf(thread.waiting());
    };
  }
}
