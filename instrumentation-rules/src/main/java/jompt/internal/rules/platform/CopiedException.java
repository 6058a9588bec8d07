package jompt.internal.rules.platform;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jompt.internal.model.sites.ThreadNames;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * An exception's class, message and stack, read from its fields. Its own methods may be the
 * application's, and {@code getStackTrace} takes its monitor. The stack is handed to a stand-in of
 * the JDK's class, which decodes it later and on another thread.
 *
 * <p>Until then it keeps the stack's classes loaded. So the agent's thread decodes some each
 * second, and the others of a flood are held weakly.
 */
final class CopiedException implements ExceptionCopy {
  private static final int MAX_MESSAGE = 200;
  private static final int MAX_FRAMES = 16;
  private static final String THROWABLE = "java.lang.Throwable";
  private static final PrivateField MESSAGE = PrivateField.of(THROWABLE, "detailMessage");
  private static final List<PrivateField> STACK =
      List.of(
          PrivateField.of(THROWABLE, "backtrace"),
          PrivateField.of(THROWABLE, "depth"),
          PrivateField.of(THROWABLE, "stackTrace"));

  private static final AtomicReferenceArray<@Nullable Undecoded> UNDECODED =
      new AtomicReferenceArray<>(64);
  private static final AtomicInteger NEXT_SLOT = new AtomicInteger();

  private final String type;
  private final @Nullable String message;
  private volatile @Nullable WeakReference<Throwable> standIn;
  private volatile List<Site> frames = List.of();

  CopiedException(Throwable exception) {
    type = exception.getClass().getName();
    message = MESSAGE.find(exception) instanceof String text ? cut(text) : null;
    Throwable copy = new StandIn();
    for (PrivateField field : STACK) {
      if (!field.exists()) {
        return;
      }
      field.copy(exception, copy);
    }
    standIn = new WeakReference<>(copy);
    int slot =
        NEXT_SLOT.get() < UNDECODED.length() ? NEXT_SLOT.getAndIncrement() : UNDECODED.length();
    if (slot < UNDECODED.length()) {
      UNDECODED.set(slot, new Undecoded(this, copy));
    }
  }

  /** Decodes the stacks that are held strongly, and lets go of them. */
  static void decodeAll() {
    for (int slot = 0; slot < UNDECODED.length(); slot++) {
      Undecoded next = UNDECODED.getAndSet(slot, null);
      if (next != null) {
        next.copy.decode(next.standIn);
      }
    }
    NEXT_SLOT.set(0);
  }

  private static String cut(String text) {
    return text.length() <= MAX_MESSAGE ? text : ThreadNames.cut(text, MAX_MESSAGE) + "...";
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public @Nullable String message() {
    return message;
  }

  @Override
  public List<Site> frames() {
    WeakReference<Throwable> held = standIn;
    Throwable undecoded = held == null ? null : held.get();
    if (undecoded != null) {
      decode(undecoded);
    }
    return frames;
  }

  private void decode(Throwable undecoded) {
    frames =
        Frames.outsideRuntime(Arrays.asList(undecoded.getStackTrace())).stream()
            .limit(MAX_FRAMES)
            .toList();
    standIn = null;
  }

  private record Undecoded(CopiedException copy, Throwable standIn) {}

  private static final class StandIn extends Throwable {
    private static final long serialVersionUID = 1;

    StandIn() {
      super(null, null, false, false);
    }
  }
}
