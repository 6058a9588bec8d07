package jompt.internal.rules.library;

import java.util.List;
import java.util.function.Predicate;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.tables.ClassMemo;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.internal.rules.pools.QueueReader;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** Reads one class of a library's pools. */
public final class LibraryPool implements PoolReader {
  final boolean borrowsThreads;

  private final Readings readings;
  private final @Nullable FieldPath toQueue;
  private final String[] ownTasks;
  private final ClassMemo<Boolean> isPoolByClass = new ClassMemo<>(16);
  private final ClassMemo<Boolean> isOwnTaskByClass;

  public LibraryPool(
      Readings readings,
      @Nullable FieldPath toQueue,
      List<String> ownTasks,
      boolean borrowsThreads) {
    this.readings = readings;
    this.toQueue = toQueue;
    this.ownTasks = ownTasks.toArray(new String[0]);
    this.borrowsThreads = borrowsThreads;
    isOwnTaskByClass = new ClassMemo<>(ownTasks.isEmpty() ? 2 : 512);
  }

  public boolean describes(Object pool) {
    Boolean known = isPoolByClass.get(pool.getClass());
    return known != null
        ? known
        : isPoolByClass.put(pool.getClass(), readings.type.isInstance(pool));
  }

  @Override
  public long size(Object pool) {
    return readings.read(Statement.Role.SIZE, pool);
  }

  @Override
  public long maxSize(Object pool) {
    return readings.readLimit(Statement.Role.LIMIT, pool);
  }

  @Override
  public long queued(Object pool) {
    long length = readings.read(Statement.Role.QUEUE_LENGTH, pool);
    Object queue = length >= 0 ? null : queueOf(pool);
    return queue == null ? length : QueueReader.due(queue);
  }

  @Override
  public long queueCapacity(Object pool) {
    long capacity = readings.readLimit(Statement.Role.QUEUE_CAPACITY, pool);
    Object queue = capacity >= 0 ? null : queueOf(pool);
    return queue == null ? capacity : QueueReader.capacity(queue);
  }

  @Override
  public boolean forEachQueued(Object pool, Predicate<Object> visitor) {
    Object queue = queueOf(pool);
    return queue != null && QueueReader.forEach(queue, visitor);
  }

  @Override
  public boolean isShutDown(Object pool) {
    return readings.read(Statement.Role.SHUT_DOWN, pool) > 0;
  }

  @Override
  public @Nullable String name(Object pool) {
    return readings.nameOf(pool);
  }

  @Override
  public String limitSetting() {
    return readings.setting;
  }

  boolean isOwnTask(Object task) {
    if (ownTasks.length == 0) {
      return false;
    }
    Class<?> type = JdkTasks.functionOf(task).getClass();
    Boolean known = isOwnTaskByClass.get(type);
    return known != null ? known : isOwnTaskByClass.put(type, isOwnTaskNamed(type.getName()));
  }

  private boolean isOwnTaskNamed(String type) {
    for (String own : ownTasks) {
      if (type.startsWith(own)
          && (type.length() == own.length() || type.charAt(own.length()) == '$')) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Object queueOf(Object pool) {
    return toQueue == null ? null : toQueue.follow(pool);
  }
}
