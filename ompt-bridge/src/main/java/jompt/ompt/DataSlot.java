package jompt.ompt;

import org.jspecify.annotations.Nullable;

/**
 * A tool's own value on each thread, region or task: {@code ompt_data_t}. It starts as null.
 *
 * <p>Access is as cheap as a plain field's, and as unordered. A value set in {@code taskCreate} or
 * {@code parallelBegin} is visible on every thread that later meets that task or region.
 *
 * @param <O> what carries the value
 * @param <T> the value
 */
public interface DataSlot<O, T> {
  /** Returns the value on {@code owner}. */
  @Nullable T get(O owner);

  /** Replaces the value on {@code owner}. */
  void set(O owner, @Nullable T value);
}
