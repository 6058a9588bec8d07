package jompt.internal.model.tables;

import java.lang.ref.WeakReference;

/** What the agent knows about one of the application's objects, without keeping it alive. */
public abstract class WeakEntry extends WeakReference<Object> {
  /** With value classes, this bit of a class's modifiers says that it is not one. */
  private static final int IDENTITY = 0x20;

  private static final boolean HAS_VALUE_CLASSES = (String.class.getModifiers() & IDENTITY) != 0;

  final int hash;

  protected WeakEntry(Object object) {
    super(canHold(object) ? object : null);
    hash = canHold(object) ? System.identityHashCode(object) : 0;
  }

  /** Returns false for a value object. Its entry reads as if it had been collected. */
  public static boolean canHold(Object object) {
    return !HAS_VALUE_CLASSES || (object.getClass().getModifiers() & IDENTITY) != 0;
  }
}
