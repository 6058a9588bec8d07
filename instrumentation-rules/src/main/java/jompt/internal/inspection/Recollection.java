package jompt.internal.inspection;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.inspection.ThreadReading.Activity;
import jompt.ompt.MemoryUse;
import jompt.ompt.waits.PoolLoad;
import org.jspecify.annotations.Nullable;

/**
 * What the inspector keeps from one look to the next: since when each thread has waited, with the
 * stack of that wait, and since when each pool or resource has stood still. It holds none of the
 * application's objects, and forgets what a look no longer meets.
 */
final class Recollection {
  private static final int BYTES_PER_SPELL = 150;
  private static final int BYTES_PER_FRAME = 60;

  /** A thread is busy while it gets at least one part in this many of a core. */
  private static final int BUSY_SHARE = 100;

  private static final long MIN_NANOS_TO_JUDGE = 20_000_000;
  private static final long ASLEEP = -1;
  private static final int SUBJECTS = Subject.values().length;

  /** What can stand still. */
  enum Subject {
    THREAD,
    BACKLOG,
    STANDING_QUEUE,
    RESOURCE,
    EXIT
  }

  private static final class Spell {
    long token;
    long since;
    long seenAt;
    boolean isInspected;

    // Of a thread only.
    long exactToken;
    long cpuNanos;
    long cpuReadAt;
    boolean isBusy;
    @Nullable CallStack stack;
    @Nullable String awaitedClass;

    /** Where every sample has found a busy thread. */
    @Nullable String place;
  }

  private final Map<Long, Spell> spells = new HashMap<>();
  private final Map<List<StackTraceElement>, CallStack> stacks = new HashMap<>();
  private long framesKept;

  @SuppressWarnings("EnumOrdinal")
  private static long keyOf(Subject subject, long id) {
    return id * SUBJECTS + subject.ordinal();
  }

  /** Notes the state of something, and returns for how long it has been the same. */
  synchronized long note(Subject subject, long id, long token, boolean isInspection) {
    long now = System.nanoTime();
    Spell spell = spellOf(subject, id, now, isInspection);
    if (spell.token != token) {
      spell.token = token;
      spell.since = now;
    }
    return now - spell.since;
  }

  /** Notes a thread, and tells its reading how long its state has lasted and what its stack is. */
  synchronized void note(ThreadReading reading, boolean isInspection) {
    long now = System.nanoTime();
    Spell spell = spellOf(Subject.THREAD, reading.id, now, isInspection);
    if (reading.activity != Activity.RUNNING) {
      spell.isBusy = false;
    } else if (now - spell.cpuReadAt >= MIN_NANOS_TO_JUDGE) {
      spell.isBusy =
          spell.cpuNanos > 0
              && (reading.cpuNanos - spell.cpuNanos) * BUSY_SHARE >= now - spell.cpuReadAt;
    }
    if (spell.cpuNanos == 0 || now - spell.cpuReadAt >= MIN_NANOS_TO_JUDGE) {
      spell.cpuNanos = reading.cpuNanos;
      spell.cpuReadAt = now;
    }
    long token =
        reading.activity == Activity.SLEEPING
            ? ASLEEP
            : spell.isBusy ? ASLEEP - 1 - reading.waits : reading.token;
    if (spell.token != token) {
      spell.token = token;
      spell.since = now;
      spell.place = null;
    }
    if (spell.exactToken != reading.token) {
      spell.exactToken = reading.token;
      spell.stack = null;
      spell.awaitedClass = null;
    }
    reading.nanos = now - spell.since;
    reading.isBusy = spell.isBusy;
    reading.stack = spell.stack;
    if (isInspection) {
      reading.place = spell.place;
      spell.place = null;
    }
  }

  /** Returns for how long a pool has had tasks queued. */
  synchronized long noteBacklog(PoolLoad pool, boolean isInspection) {
    return noteQueue(Subject.BACKLOG, pool, 0, isInspection);
  }

  /** Returns for how long a pool has had tasks queued, and finished none. */
  synchronized long noteStandingQueue(PoolLoad pool, boolean isInspection) {
    return noteQueue(Subject.STANDING_QUEUE, pool, pool.progress(), isInspection);
  }

  private long noteQueue(Subject subject, PoolLoad pool, long token, boolean isInspection) {
    if (pool.queued() > 0) {
      return note(subject, pool.id(), token, isInspection);
    }
    // A glance cannot tell the length of every queue, but it can tell that a worker is free.
    if (isInspection || pool.busy() < pool.workers() || pool.workers() == 0) {
      spells.remove(keyOf(subject, pool.id()));
    }
    return 0;
  }

  private Spell spellOf(Subject subject, long id, long now, boolean isInspection) {
    Spell spell = spells.get(keyOf(subject, id));
    if (spell == null) {
      spell = new Spell();
      spell.since = now;
      spell.cpuReadAt = now;
      if ((long) spells.size() * BYTES_PER_SPELL < MemoryUse.INSPECTION.bytes()) {
        spells.put(keyOf(subject, id), spell);
      }
    }
    spell.seenAt = now;
    spell.isInspected |= isInspection;
    return spell;
  }

  /** Returns a number for each spell that has lasted, which stays the same while it goes on. */
  synchronized Set<Long> lasting(long nanos, long seenSince) {
    Set<Long> lasting = new HashSet<>();
    spells.forEach(
        (key, spell) -> {
          if (spell.seenAt - seenSince >= 0 && spell.seenAt - spell.since >= nanos) {
            lasting.add(key + spell.since);
          }
        });
    return lasting;
  }

  /**
   * Forgets what a look that began at {@code start} has not met. A glance meets few virtual
   * threads.
   */
  synchronized void forgetUnseen(long start, boolean isInspection) {
    spells
        .entrySet()
        .removeIf(
            entry ->
                entry.getValue().seenAt - start < 0
                    && (isInspection || !entry.getValue().isInspected));
    if (isInspection) {
      Set<CallStack> inUse = Collections.newSetFromMap(new IdentityHashMap<>());
      spells.values().forEach(spell -> inUse.add(spell.stack));
      stacks.values().retainAll(inUse);
      framesKept = stacks.keySet().stream().mapToLong(List::size).sum();
    }
  }

  synchronized boolean hasRoomForStacks() {
    return framesKept * BYTES_PER_FRAME < MemoryUse.INSPECTION.bytes();
  }

  /**
   * Returns the shared form of a thread's stack, and keeps it if the thread stood still meanwhile.
   */
  synchronized CallStack keep(
      ThreadReading reading, List<StackTraceElement> frames, boolean hasStayed) {
    CallStack stack = stacks.get(frames);
    if (stack == null) {
      stack = new CallStack(frames);
      stacks.put(frames, stack);
      framesKept += frames.size();
    }
    Spell spell = currentSpellOf(reading);
    if (spell != null && hasStayed && !frames.isEmpty()) {
      spell.stack = stack;
    }
    return stack;
  }

  synchronized void keepAwaitedClass(ThreadReading reading, String className) {
    Spell spell = currentSpellOf(reading);
    if (spell != null) {
      spell.awaitedClass = className;
    }
  }

  synchronized @Nullable String awaitedClassOf(ThreadReading reading) {
    Spell spell = currentSpellOf(reading);
    return spell == null ? null : spell.awaitedClass;
  }

  synchronized void keepPlace(ThreadReading reading, String place) {
    Spell spell = spells.get(keyOf(Subject.THREAD, reading.id));
    if (spell != null) {
      spell.place = place;
    }
  }

  private @Nullable Spell currentSpellOf(ThreadReading reading) {
    Spell spell = spells.get(keyOf(Subject.THREAD, reading.id));
    return spell != null && spell.exactToken == reading.token ? spell : null;
  }
}
