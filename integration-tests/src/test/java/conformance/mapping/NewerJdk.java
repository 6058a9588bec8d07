package conformance.mapping;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** What JDK 21 added, for tests that are compiled for 17. */
public final class NewerJdk {
  private NewerJdk() {}

  public static ThreadFactory virtualThreads() {
    try {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      return (ThreadFactory)
          Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("virtual threads need JDK 21", e);
    }
  }

  static ExecutorService virtualThreadPerTask() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  /** Opens a {@code StructuredTaskScope}, forks a subtask in it, joins and closes it. */
  static void forkAndJoinInScope(Callable<?> subtask) throws Exception {
    Class<?> type = Class.forName("java.util.concurrent.StructuredTaskScope");
    Object opened =
        type.isInterface()
            ? type.getMethod("open").invoke(null)
            : type.getConstructor().newInstance();
    try (AutoCloseable scope = (AutoCloseable) opened) {
      type.getMethod("fork", Callable.class).invoke(scope, subtask);
      type.getMethod("join").invoke(scope);
    } catch (InvocationTargetException e) {
      throw new AssertionError(e.getCause());
    }
  }
}
