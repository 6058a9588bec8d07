package jompt.ompt;

import org.jspecify.annotations.Nullable;

/** A watched thread, platform or virtual. */
public interface OmptThread {
  /** Returns the JVM's id of the thread, as thread dumps show it. */
  long id();

  /** Returns the thread itself. A tool that keeps it keeps its context class loader alive. */
  Thread javaThread();

  /** Returns whether the thread is virtual. */
  boolean isVirtual();

  /** Returns the pool that the thread works for. */
  @Nullable Pool pool();

  /** Returns its pool's name or, with no pool, the name it started with, less the digits. */
  String group();

  /**
   * Returns the site of the event being reported: {@code codeptr_ra}. Call it only in a callback,
   * on that callback's thread argument. It costs a stack walk unless the call site was rewritten.
   */
  Site site();
}
