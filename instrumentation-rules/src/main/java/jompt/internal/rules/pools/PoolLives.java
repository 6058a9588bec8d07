package jompt.internal.rules.pools;

import java.util.Collection;
import java.util.Set;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.TaskKeeping;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import org.jspecify.annotations.Nullable;

/** The life of a pool of any kind. */
final class PoolLives {
  private static final Set<String> PLAIN_COLLECTIONS =
      Set.of(
          "java.util.ArrayList",
          "java.util.Arrays$ArrayList",
          "java.util.LinkedList",
          "java.util.ArrayDeque",
          "java.util.HashSet",
          "java.util.LinkedHashSet",
          "java.util.Collections$CopiesList",
          "java.util.Collections$SingletonList");

  private PoolLives() {}

  /** Hides a new pool if the agent, a tool or the JVM has made it. */
  static void hideIfMuted(Object executor) {
    Model model = Running.model();
    if (model != null && Hooks.isMuted(model)) {
      model.pools.ownOrKnown(executor);
    }
  }

  static void stopping(ThreadRecord thread, Object executor) {
    PoolRecord pool = thread.model.pools.watched(thread, executor);
    if (pool != null && !pool.isCommon) {
      pool.stopping = true;
      TaskKeeping.of(thread.model).reportCancellation(thread);
    }
  }

  static void endIfTerminated(ThreadRecord thread, Object executor) {
    if (JdkPools.readerOf(executor).isTerminated(executor)) {
      end(thread, executor);
    }
  }

  static void end(ThreadRecord thread, Object executor) {
    PoolRecord pool = thread.model.pools.find(executor);
    if (pool != null) {
      pool.end(thread);
    }
  }

  static @Nullable Scope sections(
      ThreadRecord thread, Object executor, boolean isPool, @Nullable Collection<?> tasks) {
    PoolRecord pool = isPool ? thread.model.pools.watched(thread, executor) : null;
    if (tasks == null || (isPool && pool == null)) {
      return null;
    }
    return Teams.openSections(thread, pool, executor, thread.model.tracksTasks ? sizeOf(tasks) : 0);
  }

  /** Any other collection's {@code size} may be the application's, or lead to it, or lock. */
  private static int sizeOf(Collection<?> tasks) {
    String type = tasks.getClass().getName();
    return PLAIN_COLLECTIONS.contains(type) || type.startsWith("java.util.ImmutableCollections$")
        ? tasks.size()
        : 0;
  }
}
