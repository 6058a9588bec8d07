package jompt.internal.model.tables;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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

  private static final VarHandle BUCKET = MethodHandles.arrayElementVarHandle(Object[][].class);

  /** It is read with plain loads, since a handle is slow until the optimizing compiler comes. */
  private final Object[] @Nullable [] buckets;

  private final AtomicInteger size = new AtomicInteger();

  /** Which blocks of buckets have ever had an entry, so that listing a few entries is quick. */
  private final boolean[] usedBlocks;

  private volatile int capacity;

  /** The width must be a power of two, and at least 32. */
  public Buckets(int width, int capacity) {
    this.buckets = new Object[width][];
    this.usedBlocks = new boolean[width / BLOCK];
    this.capacity = capacity;
  }

  /** Returns the entries that a hash may be among. Do not change the array. */
  public Object[] at(int hash) {
    Object[] bucket = buckets[index(hash)];
    VarHandle.acquireFence();
    return bucket == null ? EMPTY : bucket;
  }

  /** Adds an entry, unless its bucket has changed since {@code seen} was read. */
  @DontInline
  public boolean add(int hash, Object[] seen, E entry) {
    Object[] grown = copyOf(seen, seen.length + 1);
    grown[seen.length] = entry;
    if (!usedBlocks[index(hash) / BLOCK]) {
      usedBlocks[index(hash) / BLOCK] = true;
    }
    // Counted first, so that a table with an entry never looks empty.
    size.incrementAndGet();
    boolean added = swap(hash, seen.length == 0 ? null : seen, grown);
    if (!added) {
      size.decrementAndGet();
    }
    return added;
  }

  /** Adds an entry that no other thread can be adding. */
  public void put(int hash, E entry) {
    boolean added;
    do {
      added = add(hash, at(hash), entry);
    } while (!added);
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
        shrunk = copyOf(seen, seen.length - 1);
        System.arraycopy(seen, position + 1, shrunk, position, shrunk.length - position);
      }
      if (swap(hash, seen, shrunk)) {
        size.decrementAndGet();
        return true;
      }
    }
  }

  /** Returns a copy of all entries. */
  public List<E> entries() {
    return entries(Integer.MAX_VALUE, 0);
  }

  /** Returns the entries of whole buckets, from any block on, until it has {@code enough}. */
  public List<E> entries(int enough, int firstBlock) {
    List<E> all = new ArrayList<>(Math.max(0, Math.min(enough, size.get())));
    for (int turn = 0; size.get() > 0 && turn < usedBlocks.length && all.size() < enough; turn++) {
      int block = (firstBlock + turn) & (usedBlocks.length - 1);
      if (usedBlocks[block]) {
        copyBlock(block, all);
      }
    }
    return all;
  }

  /** As one nest of loops, these three methods would keep the optimizing compiler busy for long. */
  @DontInline
  private void copyBlock(int block, List<E> into) {
    for (int i = block * BLOCK; i < (block + 1) * BLOCK; i++) {
      if (buckets[i] != null) {
        copyBucket(i, into);
      }
    }
  }

  @DontInline
  @SuppressWarnings("unchecked") // Only add(), which takes an E, puts entries in.
  private void copyBucket(int index, List<E> into) {
    for (Object entry : at(index)) {
      into.add((E) entry);
    }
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

  /** The one call of the handle, so that it is linked before any hook needs it. */
  private boolean swap(int hash, Object @Nullable [] seen, Object @Nullable [] next) {
    return BUCKET.compareAndSet(buckets, index(hash), seen, next);
  }

  /** The JIT would guess the array's type from all other callers of {@code Arrays.copyOf}. */
  private static Object[] copyOf(Object[] bucket, int length) {
    Object[] copy = new Object[length];
    System.arraycopy(bucket, 0, copy, 0, Math.min(length, bucket.length));
    return copy;
  }

  private int index(int hash) {
    return hash & (buckets.length - 1);
  }
}
