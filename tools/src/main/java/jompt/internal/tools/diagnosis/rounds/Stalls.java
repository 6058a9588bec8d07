package jompt.internal.tools.diagnosis.rounds;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jompt.internal.tools.diagnosis.Diagnosis;
import jompt.ompt.waits.Glance;
import org.jspecify.annotations.Nullable;

/** Times waits from one glance to the next, and says when a full inspection is worth its cost. */
final class Stalls {
  private static final long MIN_NANOS_BETWEEN_REPEATS = 1_000_000_000L;

  private final long stallNanos;
  private Map<Subject, Spell> spells = new HashMap<>();
  private Map<Subject, Spell> spellsWhenInspected = Map.of();
  private long inspectedAt;
  private long now;

  private record Subject(boolean isPool, long id) {
    // The JVM would take longer to generate these two than the first glance takes otherwise.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Subject subject && isPool == subject.isPool && id == subject.id;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(isPool ? ~id : id);
    }
  }

  /** A thread's time in one wait, or a pool's time with tasks queued and none finished. */
  private record Spell(long token, long since, boolean isContention) {}

  Stalls(long stallNanos) {
    this.stallNanos = stallNanos;
  }

  void observe(Glance glance, long time) {
    now = time;
    Map<Subject, Spell> next = new HashMap<>();
    for (Glance.Pause pause : glance.pauses()) {
      carryOver(new Subject(false, pause.threadId()), pause.token(), pause.isContention(), next);
    }
    glance.pools().stream()
        .filter(pool -> pool.queued() > 0)
        .forEach(pool -> carryOver(new Subject(true, pool.id()), pool.progress(), true, next));
    spells = next;
  }

  private void carryOver(
      Subject subject, long token, boolean isContention, Map<Subject, Spell> next) {
    Spell spell = spells.get(subject);
    next.put(
        subject,
        spell != null && spell.token == token ? spell : new Spell(token, now, isContention));
  }

  /**
   * Each wait is looked into once, when it has lasted long enough. Contention is looked into again
   * and again, because its cause can change while the waiter sleeps: the owner may end.
   */
  boolean callsForInspection(List<Diagnosis> active) {
    boolean isTimeToRepeat = now - inspectedAt >= Math.max(stallNanos, MIN_NANOS_BETWEEN_REPEATS);
    for (Spell spell : spells.values()) {
      boolean isNew = inspectedAt == 0 || inspectedAt - spell.since < stallNanos;
      if (isLong(spell) && (isNew || (spell.isContention && isTimeToRepeat))) {
        return true;
      }
    }
    return (isTimeToRepeat && !active.isEmpty())
        || active.stream()
            .flatMap(Stalls::subjectsOf)
            .anyMatch(each -> !Objects.equals(spells.get(each), spellsWhenInspected.get(each)));
  }

  void inspected() {
    inspectedAt = now;
    spellsWhenInspected = spells;
  }

  /** Returns whether any wait that a diagnosis rests on has lasted long enough. */
  boolean hasLasted(Diagnosis diagnosis) {
    return subjectsOf(diagnosis).anyMatch(subject -> isLong(spells.get(subject)));
  }

  private boolean isLong(@Nullable Spell spell) {
    return spell != null && now - spell.since >= stallNanos;
  }

  private static Stream<Subject> subjectsOf(Diagnosis diagnosis) {
    return Stream.concat(
        diagnosis.threadIds().stream().map(id -> new Subject(false, id)),
        diagnosis.poolIds().stream().map(id -> new Subject(true, id)));
  }
}
