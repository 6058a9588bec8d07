package jompt.internal.model.locks;

import java.util.Arrays;
import java.util.Objects;
import jompt.internal.model.objects.ObjectRecord;
import org.jspecify.annotations.Nullable;

/**
 * The mutexes that one thread has been reported to hold, and how often. A hold that began unseen is
 * not here, so its release is not reported either.
 */
public final class Holds {
  private static final int CAPACITY = 1 << 16;

  private @Nullable ObjectRecord[] mutexes = new ObjectRecord[4];
  private int[] counts = new int[4];
  private int size;

  /** Returns the position of a mutex, or -1. The last one taken is the likeliest. */
  int find(Object mutex) {
    for (int i = size - 1; i >= 0; i--) {
      if (at(i).refersTo(mutex)) {
        return i;
      }
    }
    return -1;
  }

  ObjectRecord at(int position) {
    return Objects.requireNonNull(mutexes[position]);
  }

  int count(int position) {
    return counts[position];
  }

  boolean isFull() {
    return size == CAPACITY;
  }

  /** Adds a hold, and returns whether it is the first of that mutex. */
  boolean add(ObjectRecord mutex) {
    for (int i = size - 1; i >= 0; i--) {
      if (mutexes[i] == mutex) {
        counts[i]++;
        return false;
      }
    }
    if (size == mutexes.length) {
      counts = Arrays.copyOf(counts, 2 * size);
      mutexes = Arrays.copyOf(mutexes, 2 * size);
    }
    if (mutexes[size] != mutex) {
      // A store of a reference costs a memory fence, and most threads take the same lock again.
      mutexes[size] = mutex;
    }
    counts[size++] = 1;
    return true;
  }

  /** Takes a hold away, and returns whether it was the last. */
  boolean remove(int position) {
    if (--counts[position] > 0) {
      return false;
    }
    size--;
    for (int i = position; i < size; i++) {
      mutexes[i] = mutexes[i + 1];
      counts[i] = counts[i + 1];
    }

    return true;
  }
}
