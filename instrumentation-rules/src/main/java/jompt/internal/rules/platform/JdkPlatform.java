package jompt.internal.rules.platform;

import static jompt.internal.rules.fields.Fields.MEMORY;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import jompt.internal.model.base.Platform;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Running;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.pools.JdkPools;
import jompt.internal.rules.tasks.TaskStore;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** Answers the model's questions about the running JDK. */
public final class JdkPlatform implements Platform {
  private static final int MAX_FACADES = 8;

  /** Each class that is only a face of the object in one of its fields. */
  private final Map<Class<?>, Long> facades = new LinkedHashMap<>();

  public JdkPlatform() {
    for (String field :
        List.of(
            "locks.ReentrantLock.sync",
            "locks.ReentrantReadWriteLock.sync",
            "locks.ReentrantReadWriteLock$ReadLock.sync",
            "locks.ReentrantReadWriteLock$WriteLock.sync",
            "locks.StampedLock$ReadLockView.this$0",
            "locks.StampedLock$WriteLockView.this$0",
            "CountDownLatch.sync",
            "Semaphore.sync",
            "Phaser.root",
            "Executors$DelegatedExecutorService.e")) {
      int dot = field.lastIndexOf('.');
      Class<?> type = Fields.optionalClass(Fields.CONCURRENT + field.substring(0, dot));
      long offset = Fields.optionalOffset(type, field.substring(dot + 1));
      if (type != null && offset >= 0) {
        facades.put(type, offset);
      }
    }
  }

  @Override
  public long idOf(Thread thread) {
    return JdkThreads.idOf(thread);
  }

  @Override
  public boolean isVirtual(Thread thread) {
    return JdkThreads.isVirtual(thread);
  }

  @Override
  public boolean hasTerminated(Thread thread) {
    return JdkThreads.hasTerminated(thread);
  }

  @Override
  public Thread currentCarrier() {
    return JdkThreads.currentCarrier();
  }

  @Override
  public boolean isJvmService(Thread thread) {
    return JdkThreads.isJvmService(thread) || JdkPools.isJvmPool(JdkPools.poolOfTimer(thread));
  }

  @Override
  public @Nullable Object poolOf(Thread thread) {
    return JdkPools.poolOf(thread);
  }

  @Override
  public @Nullable ThreadState blockedState(Thread thread) {
    return JdkThreads.blockedState(thread);
  }

  @Override
  public Object identityOf(Object object) {
    Object identity = object;
    for (int depth = 0; depth < MAX_FACADES; depth++) {
      Object inner = behindFacade(identity);
      if (inner == null || inner == identity) {
        break;
      }
      identity = inner;
    }
    return identity;
  }

  private @Nullable Object behindFacade(Object object) {
    for (Map.Entry<Class<?>, Long> facade : facades.entrySet()) {
      if (facade.getKey().isInstance(object)) {
        return MEMORY.getReference(object, facade.getValue());
      }
    }
    return null;
  }

  @Override
  public @Nullable WaitId embeddedWaitId(Object object) {
    Model model = Running.model();
    return model != null && model.tracksTasks ? TaskStore.waitIdOf(model, object) : null;
  }

  @Override
  public boolean isCommonPool(Object executor) {
    return executor instanceof ForkJoinPool && executor == ForkJoinPool.commonPool();
  }

  @Override
  public @Nullable String nameOfSharedPool(Object executor) {
    return isCommonPool(executor)
        ? "common"
        : JdkPools.isMadeBy(executor, "java.util.concurrent.CompletableFuture")
            ? "CompletableFuture timer"
            : null;
  }

  @Override
  public boolean isJvmPool(Object executor) {
    return JdkPools.isJvmPool(executor);
  }

  @Override
  public PoolReader readerOf(Object executor) {
    return JdkPools.readerOf(executor);
  }

  @Override
  public ExceptionCopy copyOf(Throwable exception) {
    return new CopiedException(exception);
  }

  @Override
  public boolean isTaskBoundary(String className, String methodName) {
    return (className.equals("java.util.concurrent.ForkJoinTask") && methodName.equals("doExec"))
        || (className.equals("java.util.concurrent.ThreadPoolExecutor")
            && methodName.equals("runWorker"));
  }

  @Override
  public void decodeCopies() {
    CopiedException.decodeAll();
  }
}
