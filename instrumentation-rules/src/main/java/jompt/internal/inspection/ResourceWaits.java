package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jompt.internal.model.counters.Series;
import jompt.internal.model.evidence.Fate;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.model.resources.Hold;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.weaving.library.LibraryFrames.AwaitedUnit;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.ResourceView;
import jompt.ompt.waits.ResourceView.Taker;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits for a unit of a resource: a semaphore's permit, a connection, a pooled object. */
final class ResourceWaits {
  private static final int MAX_TAKERS = 1_000;

  private final Census census;
  private final Recollection recollection;

  /** By the model's record or, where the agent knows none, by the kind of unit. */
  private final Map<Object, ResourceView> views = new LinkedHashMap<>();

  ResourceWaits(Census census, Recollection recollection) {
    this.census = census;
    this.recollection = recollection;
  }

  /** Notes that a thread waits at a resource, and returns for how long no unit has come back. */
  static long note(ResourceRecord resource, Recollection recollection, boolean isInspection) {
    return recollection.note(
        Recollection.Subject.RESOURCE,
        System.identityHashCode(resource),
        resource.progress(),
        isInspection);
  }

  /** Refines the wait of a thread that asks for a unit, and returns any other as it is. */
  Cause refine(ThreadReading waiter, Cause inner, @Nullable AwaitedUnit unit) {
    ResourceRecord resource = Facts.resourceAwaitedBy(waiter.thread);
    boolean isBehindALock = inner.hasNeed(need -> need.role().isOwnership());
    if (isBehindALock
        || inner.kind() == WaitKind.IO
        || (resource == null ? unit == null : resource.isSignal())) {
      return inner;
    }
    boolean isSemaphore = inner.kind() == WaitKind.SEMAPHORE && unit == null;
    ResourceView view =
        resource != null
            ? views.computeIfAbsent(
                resource,
                unused ->
                    viewOf(
                        resource, isSemaphore ? "Semaphore" : unit == null ? "unit" : unit.noun()))
            : views.computeIfAbsent(
                Objects.requireNonNull(unit),
                unused ->
                    new ResourceView(
                        new Awaited(unit.hashCode(), unit.noun(), unit.kind()),
                        -1,
                        0,
                        0,
                        new ArrayList<>(),
                        List.of()));
    // With units to spare, it waits for one to be made. A semaphore that nobody holds carries
    // signals.
    if (resource == null
        || (isSemaphore
            ? resource.capacity() > 0
            : resource.inUse() < 0 || resource.inUse() >= resource.capacity())) {
      view.waiters().add(waiter.id);
    }
    List<Long> takers = view.takers().stream().map(Taker::threadId).distinct().toList();
    return new Cause(
        isSemaphore ? WaitKind.SEMAPHORE : WaitKind.RESOURCE,
        view.resource(),
        inner.isPending(),
        takers.isEmpty() ? List.of() : List.of(new Need(Role.TAKER, false, takers, List.of())));
  }

  private ResourceView viewOf(ResourceRecord resource, String noun) {
    long stillNanos = census.depth == Depth.SKETCH ? 0 : note(resource, recollection, true);
    List<Hold> holds =
        resource.holds().stream()
            .sorted(Comparator.comparingLong(hold -> hold.since))
            .limit(MAX_TAKERS)
            .toList();
    boolean hasLasted = census.hasLasted(stillNanos);
    Set<Long> ended =
        hasLasted
            ? census.includeOrFindEnded(holds.stream().map(hold -> hold.threadId).toList())
            : Set.of();
    List<Taker> takers = new ArrayList<>();
    List<ThreadReading> holders = new ArrayList<>();
    for (Hold hold : holds) {
      ThreadReading holder = census.readingOf(hold.threadId);
      Fate fate = Facts.fateOf(hold.threadId);
      String name =
          holder != null ? JvmThreads.nameOf(holder.thread) : fate != null ? fate.name() : "";
      if (holder != null) {
        holders.add(holder);
      } else if (ended.contains(hold.threadId)) {
        census.includeEnded(hold.threadId, name);
      }
      takers.addAll(
          Collections.nCopies(
              Math.min(hold.units(), MAX_TAKERS / holds.size()),
              new Taker(hold.threadId, name, hold.frames())));
    }
    if (hasLasted) {
      census.readStacks(holders.stream().distinct().toList());
    }
    Series series = resource.seriesIfNamed();
    // The progress is odd, because 0 would say that it is not known.
    return new ResourceView(
        Census.describe(resource, noun, series == null ? null : series.label),
        resource.capacity(),
        2 * resource.progress() + 1,
        stillNanos,
        new ArrayList<>(),
        takers);
  }

  List<ResourceView> views() {
    return views.values().stream()
        .filter(view -> !view.waiters().isEmpty())
        .map(
            view ->
                view.progress() != 0
                    ? view
                    : new ResourceView(
                        view.resource(), -1, 0, longestWaitAt(view), view.waiters(), List.of()))
        .toList();
  }

  private long longestWaitAt(ResourceView view) {
    return view.waiters().stream()
        .map(census::readingOf)
        .filter(Objects::nonNull)
        .mapToLong(reading -> reading.nanos)
        .max()
        .orElse(0);
  }
}
