package jompt.internal.model.tables;

import java.lang.ref.WeakReference;

/** What the agent knows about one of the application's objects, without keeping it alive. */
public abstract class WeakEntry extends WeakReference<Object> {
  final int hash;

  protected WeakEntry(Object object) {
    super(object);
    hash = System.identityHashCode(object);
  }
}
