package jompt.internal.model.tables;

import org.jspecify.annotations.Nullable;

/**
 * Remembers an answer for each of the classes that were asked about last, and keeps none of them
 * alive. Unlike a {@link ClassValue}, it never locks. A class may displace another, and threads may
 * lose each other's answers, so the caller must be able to work an answer out again.
 */
public final class ClassMemo<V> {
  private final @Nullable Answer<?>[] answers;

  private static final class Answer<V> extends WeakEntry {
    final V value;

    Answer(Class<?> type, V value) {
      super(type);
      this.value = value;
    }
  }

  /** The size must be a power of two, and several times the number of classes in frequent use. */
  public ClassMemo(int size) {
    answers = new Answer<?>[size];
  }

  /** Returns the answer for a class, if that is remembered. */
  @SuppressWarnings("unchecked") // Only put fills the slots.
  public @Nullable V get(Class<?> type) {
    int first = firstSlotOf(type);
    for (int slot = first; slot <= first + 1; slot++) {
      Answer<?> answer = answers[slot];
      if (answer != null && answer.refersTo(type)) {
        return (V) answer.value;
      }
    }
    return null;
  }

  /** Remembers and returns an answer, which must not refer to the class. */
  public V put(Class<?> type, V value) {
    int first = firstSlotOf(type);
    answers[first + 1] = answers[first];
    answers[first] = new Answer<>(type, value);
    return value;
  }

  /** Slots come in pairs, so that two classes which meet there do not displace each other. */
  private int firstSlotOf(Class<?> type) {
    return System.identityHashCode(type) & (answers.length - 2);
  }
}
