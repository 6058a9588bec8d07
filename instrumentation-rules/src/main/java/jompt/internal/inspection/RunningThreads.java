package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import jompt.internal.weaving.spin.SpinLoops;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Clue;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Looks at threads that keep running: whether they spin, and whether they stay in one place. */
final class RunningThreads {
  private static final int SAMPLES = 12;
  private static final int MAX_THREADS_SAMPLED = 8;
  private static final int SEARCH_DEPTH = 5;
  private static final long MAX_NANOS_BETWEEN_SAMPLES = 10_000_000;

  /** Less than this in all samples is the JVM's own doing. */
  private static final long NO_ALLOCATION = 1_024;

  /** What a map does only once for each entry that it allocates or drops, so never for long. */
  private static final Set<String> RESTRUCTURING =
      Set.of(
          "root",
          "balanceInsertion",
          "treeify",
          "split",
          "resize",
          "transfer",
          "fixAfterInsertion");

  private final Census census;
  private final Recollection recollection;
  private final SpinLoops spinLoops;
  private final ObjectSearch search;
  private final StaticRoots statics;
  private final @Nullable Management management;
  private int sampled;

  RunningThreads(
      Census census,
      Recollection recollection,
      SpinLoops spinLoops,
      ObjectSearch search,
      StaticRoots statics,
      @Nullable Management management) {
    this.census = census;
    this.recollection = recollection;
    this.spinLoops = spinLoops;
    this.search = search;
    this.statics = statics;
    this.management = management;
  }

  /** Returns null unless the thread runs in a loop that it cannot leave by itself. */
  @Nullable Cause spinOf(ThreadReading reading) {
    List<StackTraceElement> stack = reading.stack().frames;
    if (stack.isEmpty() || (!reading.isBusy && !census.depth.isAsked())) {
      return null;
    }
    String map = LoopedMaps.mapAtTopOf(stack);
    if (map != null) {
      List<Object> roots = new ArrayList<>(statics.readBy(Frames.outsideRuntime(stack)));
      roots.add(JvmThreads.bodyOf(reading.thread));
      roots.addAll(
          statics.ofClasses(
              reading.stack().sites().stream().map(Site::className).limit(4).toList()));
      boolean isCorrupt =
          search.find(roots, SEARCH_DEPTH, each -> LoopedMaps.isA(map, each)).stream()
              .anyMatch(LoopedMaps::hasLoop);
      boolean isStuck =
          isCorrupt
              ? staysIn(reading, map, later -> map.equals(LoopedMaps.mapAtTopOf(later)), false)
              : restructures(stack) && staysIn(reading, map, RunningThreads::restructures, true);
      return isStuck
          ? spin(
              new Awaited(map.hashCode(), "a " + map, null),
              List.of(Clue.of(Clue.Kind.CORRUPT_MAP)))
          : null;
    }
    // It answers from the second sight of a line on.
    boolean wasKnown = spinLoops.test(stack);
    if ((wasKnown || spinLoops.test(stack)) && staysIn(reading, "spin", spinLoops, false)) {
      return spin(
          null, spinLoops.isBlind(stack) ? List.of(Clue.of(Clue.Kind.STALE_FIELD)) : List.of());
    }
    return null;
  }

  private static Cause spin(@Nullable Awaited object, List<Clue> clues) {
    return new Cause(WaitKind.SPIN, object, true, List.of(), clues);
  }

  private static boolean restructures(List<StackTraceElement> stack) {
    return LoopedMaps.mapAtTopOf(stack) != null
        && RESTRUCTURING.contains(stack.get(0).getMethodName());
  }

  /**
   * Returns whether every sample finds a thread below the same outermost call of the application's.
   */
  boolean staysInOneCall(ThreadReading reading) {
    String call = outermostCall(census.stackOf(reading).frames);
    return !call.isEmpty()
        && staysIn(reading, "below " + call, later -> outermostCall(later).equals(call), false);
  }

  /** Returns whether every sample finds a thread in the same method, and it allocates nothing. */
  boolean staysInTightLoop(ThreadReading reading) {
    String method = innermostMethod(census.stackOf(reading).frames);
    return !method.isEmpty()
        && staysIn(reading, method, later -> innermostMethod(later).equals(method), true);
  }

  private static String outermostCall(List<StackTraceElement> stack) {
    return stack.stream()
        .filter(frame -> Frames.ownerOf(frame) == Frames.Owner.APPLICATION)
        .reduce((inner, outer) -> outer)
        .map(RunningThreads::methodOf)
        .orElse("");
  }

  private static String innermostMethod(List<StackTraceElement> stack) {
    return stack.stream()
        .filter(frame -> Frames.ownerOf(frame) != Frames.Owner.RUNTIME)
        .findFirst()
        .map(RunningThreads::methodOf)
        .orElse("");
  }

  private static String methodOf(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName();
  }

  private boolean staysIn(
      ThreadReading reading,
      String name,
      Predicate<List<StackTraceElement>> place,
      boolean mustNotAllocate) {
    // Once all samples of this busy spell have agreed, the stack that each look reads anyway is
    // enough.
    if (name.equals(reading.place)) {
      recollection.keepPlace(reading, name);
      return true;
    }
    if (++sampled > MAX_THREADS_SAMPLED) {
      census.noteGap(
          "Only " + MAX_THREADS_SAMPLED + " of the threads that keep running were sampled.");
      return false;
    }
    long allocated = management == null ? -1 : management.allocatedBy(reading);
    for (int i = 0; i < SAMPLES; i++) {
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_NANOS_BETWEEN_SAMPLES));
      List<StackTraceElement> stack = census.sample(reading);
      if (stack.isEmpty() || !place.test(stack)) {
        return false;
      }
    }
    boolean stays =
        !mustNotAllocate
            || (management != null
                && allocated >= 0
                && management.allocatedBy(reading) - allocated < NO_ALLOCATION);
    if (stays) {
      recollection.keepPlace(reading, name);
    }
    return stays;
  }
}
