package jompt.internal.model.threads;

/**
 * What a layer above keeps about one thread. The {@link ThreadRecord} only holds it. The layer
 * makes it when first needed, and alone knows its class.
 */
public interface ThreadPart {
  /** Hands on what must outlive the thread. */
  default void threadEnds(ThreadRecord thread) {}

  /** Returns whether nothing but speed is lost if the thread forgets this now. */
  default boolean isDispensable() {
    return false;
  }

  /** Gives a wait that has only spun so far its scope, because the thread is about to block. */
  default void openWait(ThreadRecord thread) {}
}
