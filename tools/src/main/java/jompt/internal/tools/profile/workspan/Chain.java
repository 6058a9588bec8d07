package jompt.internal.tools.profile.workspan;

import java.util.Arrays;

/**
 * The longest chain of dependent work that leads to some point of a region, or of the whole
 * program. Immutable.
 *
 * <p>For each task site of a region it also knows by how much the longest chain would shrink if
 * that site were twice as fast. That can be less than half the site's part, because another chain
 * takes over.
 */
final class Chain {
  static final Chain EMPTY = new Chain(0, 0, new long[0], Trail.EMPTY);

  private static final int NANOS = 0;
  private static final int TASKS = 1;
  private static final int SAVING = 2;
  private static final int FIELDS = 3;

  private final long length;
  private final long inChunks;
  private final Trail trail;
  private final long[] bySite;

  private Chain(long length, long inChunks, long[] bySite, Trail trail) {
    this.length = length;
    this.inChunks = inChunks;
    this.bySite = bySite;
    this.trail = trail;
  }

  /** Returns the part of its length that is in the chunks of a stream. */
  long inChunks() {
    return inChunks;
  }

  Trail trail() {
    return trail;
  }

  long length() {
    return length;
  }

  long nanosOf(int site) {
    return field(site, NANOS);
  }

  long tasksOf(int site) {
    return field(site, TASKS);
  }

  long savingIfTwiceAsFast(int site) {
    return field(site, SAVING);
  }

  /** Returns this chain followed by more work that belongs to no task site. */
  Chain then(long nanos, Trail samples) {
    return new Chain(length + nanos, inChunks, bySite, trail.plus(samples));
  }

  /** Returns this chain followed by more work. */
  Chain then(int site, long nanos, int tasks, boolean isChunk, Trail samples) {
    int at = site * FIELDS;
    long[] longer = Arrays.copyOf(bySite, Math.max(bySite.length, at + FIELDS));
    longer[at + NANOS] += nanos;
    longer[at + TASKS] += tasks;
    longer[at + SAVING] += nanos / 2;
    return new Chain(
        length + nanos, isChunk ? inChunks + nanos : inChunks, longer, trail.plus(samples));
  }

  /** Returns the chain to a point that depends on both this and {@code other}. */
  Chain join(Chain other) {
    Chain longer = other.length > length ? other : this;
    Chain shorter = other.length > length ? this : other;
    long lead = longer.length - shorter.length;
    long[] joined = null;
    for (int site = 0; site * FIELDS < longer.bySite.length; site++) {
      long untilOvertaken = lead + shorter.savingIfTwiceAsFast(site);
      if (untilOvertaken < longer.savingIfTwiceAsFast(site)) {
        if (joined == null) {
          joined = longer.bySite.clone();
        }
        joined[site * FIELDS + SAVING] = untilOvertaken;
      }
    }
    return joined == null
        ? longer
        : new Chain(longer.length, longer.inChunks, joined, longer.trail);
  }

  private long field(int site, int field) {
    int at = site * FIELDS + field;
    return at < bySite.length ? bySite[at] : 0;
  }
}
