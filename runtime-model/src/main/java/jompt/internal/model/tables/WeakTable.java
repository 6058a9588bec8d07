package jompt.internal.model.tables;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds an object's entry by identity. It never calls the object's own methods. */
public final class WeakTable<E extends WeakEntry> {
  private final Buckets<E> buckets;

  public WeakTable(int width, int capacity) {
    buckets = new Buckets<>(width, capacity);
  }

  public @Nullable E find(Object object) {
    return search(buckets.at(System.identityHashCode(object)), object);
  }

  /** Returns the entry that the table now has for the object, or null if it is full. */
  public @Nullable E putIfAbsent(Object object, E entry) {
    while (true) {
      Object[] bucket = buckets.at(entry.hash);
      E present = search(bucket, object);
      if (present != null || buckets.isFull()) {
        return present;
      }
      if (buckets.add(entry.hash, bucket, entry)) {
        return entry;
      }
    }
  }

  public void remove(E entry) {
    buckets.remove(entry.hash, entry);
  }

  /** Removes and returns the entries whose objects have been collected. */
  public List<E> sweep() {
    List<E> collected = new ArrayList<>();
    for (E entry : buckets.entries()) {
      if (entry.refersTo(null) && buckets.remove(entry.hash, entry)) {
        collected.add(entry);
      }
    }
    return collected;
  }

  public List<E> entries() {
    return buckets.entries();
  }

  public boolean isEmpty() {
    return buckets.size() == 0;
  }

  public boolean isHalfFull() {
    return buckets.isHalfFull();
  }

  public void setCapacity(long capacity) {
    buckets.setCapacity(capacity);
  }

  @SuppressWarnings("unchecked") // The buckets hold only this table's entries.
  private @Nullable E search(Object[] bucket, Object object) {
    for (Object entry : bucket) {
      if (((WeakEntry) entry).refersTo(object)) {
        return (E) entry;
      }
    }
    return null;
  }
}
