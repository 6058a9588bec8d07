package jompt.internal.rules.library;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the hooks. A number is never used twice, because woven frames outlive a detach. */
public final class LibraryHookTable {
  private static final int CAPACITY = 1 << 18;

  private static volatile @Nullable LibraryHook[] hooks = new LibraryHook[64];
  private static int lastId;

  private LibraryHookTable() {}

  /** Numbers all of some hooks, or none if there is no room. */
  public static synchronized boolean add(List<LibraryHook> added) {
    if (lastId + added.size() >= CAPACITY) {
      return false;
    }
    @Nullable LibraryHook[] table =
        lastId + added.size() < hooks.length
            ? hooks
            : Arrays.copyOf(hooks, 2 * (lastId + added.size()));
    for (LibraryHook hook : added) {
      hook.id = ++lastId;
      table[hook.id] = hook;
    }
    hooks = table;
    return true;
  }

  /** Makes the calls of these hooks do nothing. */
  public static synchronized void remove(List<LibraryHook> removed) {
    @Nullable LibraryHook[] table = hooks;
    for (LibraryHook hook : removed) {
      table[hook.id] = null;
    }
    hooks = table;
  }

  public static @Nullable LibraryHook get(int id) {
    return hooks[id];
  }
}
