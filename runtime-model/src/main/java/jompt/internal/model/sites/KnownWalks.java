package jompt.internal.model.sites;

import java.util.List;
import java.util.function.LongSupplier;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.bridge.ClassOwners;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * Makes each walk only once. Most stacks have been walked before, and taking a stack's fingerprint
 * costs a fraction of a walk. It also runs next to no Java code, so the JIT is not kept busy with
 * the JDK's walker while the application starts.
 *
 * <p>Any thread may replace any slot, and an entry never changes. It holds only names.
 */
public final class KnownWalks {
  /** What a stack has for a fingerprint if the JVM gives none. */
  public static final long NO_FINGERPRINT = 0;

  /** How far a walk goes, and so how far a fingerprint must. */
  public static final int MAX_FRAMES = 512;

  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final @Nullable Known[] KNOWN = new Known[512];

  private static volatile @Nullable LongSupplier fingerprints;

  private record Known(long key, List<Site> sites) {}

  private KnownWalks() {}

  /** Says how to take the fingerprint of the current thread's stack. */
  public static void identifyStacksBy(LongSupplier source) {
    fingerprints = source;
  }

  /** Returns a fingerprint with one more value in it. */
  public static long mix(long fingerprint, long value) {
    long mixed = (fingerprint + value) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 32);
  }

  /** Returns what a walk finds on the current thread's stack. */
  @DontInline
  static List<Site> resultOf(Walk walk) {
    LongSupplier source = fingerprints;
    long stack = source == null ? NO_FINGERPRINT : source.getAsLong();
    if (stack == NO_FINGERPRINT) {
      return WALKER.walk(walk);
    }
    long key = mix(walk.mixInto(stack), ClassOwners.version());
    int slot = (int) key & (KNOWN.length - 1);
    Known known = KNOWN[slot];
    if (known == null || known.key != key) {
      known = new Known(key, WALKER.walk(walk));
      KNOWN[slot] = known;
    }
    return known.sites;
  }
}
