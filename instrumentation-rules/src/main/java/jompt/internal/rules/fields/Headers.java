package jompt.internal.rules.fields;

import static jompt.internal.rules.fields.Fields.MEMORY;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.tables.WeakEntry;

/**
 * Reads from an object's header whether it has an identity hash. One that has none is in none of
 * the agent's tables, and asking for its hash would cost a call into the JVM to make one.
 */
public final class Headers {
  private static final long LOCK_BITS = 3;
  private static final long UNLOCKED = 1;
  private static final int TRIALS = 4;

  /** The bits of the hash in an unlocked object's header, or 0 if this JVM keeps it elsewhere. */
  private static final long HASH_BITS = findHashBits();

  private Headers() {}

  @ForceInline
  public static boolean mayHaveHash(Object object) {
    return WeakEntry.canHold(object)
        && (HASH_BITS == 0 || (headerOf(object) & (HASH_BITS | LOCK_BITS)) != UNLOCKED);
  }

  @ForceInline
  private static long headerOf(Object object) {
    return MEMORY.getLongOpaque(object, 0);
  }

  /** Hashes new objects, and sees whether their headers all get the hash in the same place. */
  private static long findHashBits() {
    boolean isHotSpot = String.valueOf(System.getProperty("java.vm.name")).endsWith("Server VM");
    int shift = isHotSpot && MEMORY.addressSize() == Long.BYTES ? shiftOfHash(new Object()) : -1;
    for (int trial = 1; trial < TRIALS && shift > 0; trial++) {
      shift = shiftOfHash(new Object()) == shift ? shift : -1;
    }
    return shift > 0 ? (long) Integer.MAX_VALUE << shift : 0;
  }

  private static int shiftOfHash(Object fresh) {
    long before = headerOf(fresh);
    int hash = System.identityHashCode(fresh);
    long change = headerOf(fresh) ^ before;
    int shift = Long.numberOfTrailingZeros(change) - Integer.numberOfTrailingZeros(hash);
    return (before & LOCK_BITS) == UNLOCKED && change == (long) hash << shift ? shift : -1;
  }
}
