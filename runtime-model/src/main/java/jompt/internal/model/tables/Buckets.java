package jompt.internal.model.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of a hash table with a fixed width and a capacity.
 *
 * <p>A bucket is an array that is never changed: adding or removing swaps in a copy. So a reader
 * needs one load and never retries, and a writer that loses a race looks again.
 */
public final class Buckets<E> {
  private static final Object[] EMPTY = {};
  private static final int BLOCK = 32;

  /** With more, the buckets of the widest table would get too long to copy. */
  private static final int MAX_CAPACITY = 1 << 20;

  private final AtomicReferenceArray<Object @Nullable []> buckets;
  private final AtomicInteger size = new AtomicInteger();

  /** Which blocks of buckets have ever had an entry, so that listing a few entries is quick. */
  private final boolean[] usedBlocks;

  private volatile int capacity;

  /** The width must be a power of two, and at least 32. */
  public Buckets(int width, int capacity) {
    this.buckets = new AtomicReferenceArray<>(width);
    this.usedBlocks = new boolean[width / BLOCK];
    this.capacity = capacity;
  }

  /** Returns the entries that a hash may be among. Do not change the array. */
  public Object[] at(int hash) {
    Object[] bucket = buckets.get(index(hash));
    return bucket == null ? EMPTY : bucket;
  }

  /** Adds an entry, unless its bucket has changed since {@code seen} was read. */
  @DontInline
  public boolean add(int hash, Object[] seen, E entry) {
    Object[] grown = Arrays.copyOf(seen, seen.length + 1);
    grown[seen.length] = entry;
    if (!usedBlocks[index(hash) / BLOCK]) {
      usedBlocks[index(hash) / BLOCK] = true;
    }
    // Counted first, so that a table with an entry never looks empty.
    size.incrementAndGet();
    boolean added = buckets.compareAndSet(index(hash), seen.length == 0 ? null : seen, grown);
    if (!added) {
      size.decrementAndGet();
    }
    return added;
  }

  /** Returns whether this call removed the entry. */
  @DontInline
  public boolean remove(int hash, E entry) {
    while (true) {
      Object[] seen = at(hash);
      int position = 0;
      while (position < seen.length && seen[position] != entry) {
        position++;
      }
      if (position == seen.length) {
        return false;
      }
      Object[] shrunk = null;
      if (seen.length > 1) {
        shrunk = Arrays.copyOf(seen, seen.length - 1);
        System.arraycopy(seen, position + 1, shrunk, position, shrunk.length - position);
      }
      if (buckets.compareAndSet(index(hash), seen, shrunk)) {
        size.decrementAndGet();
        return true;
      }
    }
  }

  /** Returns a copy of all entries. */
  @SuppressWarnings("unchecked") // Only add(), which takes an E, puts entries in.
  public List<E> entries() {
    List<E> all = new ArrayList<>();
    for (int block = 0; size.get() > 0 && block < usedBlocks.length; block++) {
      for (int i = block * BLOCK; usedBlocks[block] && i < (block + 1) * BLOCK; i++) {
        for (Object entry : at(i)) {
          all.add((E) entry);
        }
      }
    }
    return all;
  }

  public int size() {
    return size.get();
  }

  /** Racing writers may each pass this check, so the bound is off by at most their number. */
  public boolean isFull() {
    return size.get() >= capacity;
  }

  public boolean isHalfFull() {
    return size.get() >= capacity / 2;
  }

  public void setCapacity(long capacity) {
    this.capacity = (int) Math.min(capacity, MAX_CAPACITY);
  }

  private int index(int hash) {
    return hash & (buckets.length() - 1);
  }
}
