package jompt.internal.rules.fields;

import java.util.function.LongSupplier;
import jompt.internal.model.sites.KnownWalks;
import org.jspecify.annotations.Nullable;

/**
 * Fingerprints the current thread's stack, from the raw form that the JVM gives an exception.
 *
 * <p>That form is a chain of chunks, each with an array of methods, one of positions in them and
 * one of classes. It is read with checked casts, and used only if a trial shows that it tells
 * stacks apart.
 */
public final class Backtraces implements LongSupplier {
  private static final long BACKTRACE = Fields.optionalOffset(Throwable.class, "backtrace");
  private static final int FIRST_LINK = 4;

  private Backtraces() {}

  /** Has the walks use fingerprints if they work here. A flag of the JVM may cut them short. */
  public static void offerToWalks() {
    try {
      Backtraces backtraces = new Backtraces();
      if (BACKTRACE >= 0 && Fields.IS_LAYOUT_TESTED && backtraces.tellsCallersApart()) {
        KnownWalks.identifyStacksBy(backtraces);
      }
    } catch (StackOverflowError tooSmallForTheTrial) {
      // Every walk is then made in full.
    }
  }

  private boolean tellsCallersApart() {
    long first = beneath(KnownWalks.MAX_FRAMES);
    long second = beneath(KnownWalks.MAX_FRAMES);
    return first != second;
  }

  private long beneath(int frames) {
    return frames == 0 ? getAsLong() : beneath(frames - 1);
  }

  @Override
  public long getAsLong() {
    long print = KnownWalks.NO_FINGERPRINT;
    for (Object[] chunk = asChunk(backtrace()); chunk != null; chunk = next(chunk)) {
      if (!(chunk[0] instanceof short[] methods)
          || !(chunk[1] instanceof int[] positions)
          || !(chunk[2] instanceof Object[] classes)) {
        return KnownWalks.NO_FINGERPRINT;
      }
      for (int i = 0; i < classes.length && classes[i] instanceof Class<?> type; i++) {
        print = KnownWalks.mix(print, ((long) type.getName().hashCode() << 16) + methods[i]);
        print = KnownWalks.mix(print, positions[i]);
      }
    }
    return print;
  }

  /** No constructor runs, because Flight Recorder would count an exception of the application's. */
  private static @Nullable Object backtrace() {
    try {
      Throwable blank = (Throwable) Fields.MEMORY.allocateInstance(Throwable.class);
      // An exception with no stack at all is taken to want none.
      Fields.MEMORY.putReference(blank, BACKTRACE, blank);
      return Fields.MEMORY.getReference(blank.fillInStackTrace(), BACKTRACE);
    } catch (InstantiationException impossible) {
      return null;
    }
  }

  private static Object @Nullable [] next(Object[] chunk) {
    Object[] next = null;
    for (int i = FIRST_LINK; i < chunk.length && next == null; i++) {
      next = asChunk(chunk[i]);
    }
    return next;
  }

  private static Object @Nullable [] asChunk(@Nullable Object candidate) {
    return candidate instanceof Object[] chunk
            && chunk.length > FIRST_LINK
            && chunk[0] instanceof short[]
        ? chunk
        : null;
  }
}
