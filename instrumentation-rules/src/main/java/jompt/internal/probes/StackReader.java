package jompt.internal.probes;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads other threads' stacks without calling {@code getStackTrace}, which a thread may override.
 * From JDK 19 on that stops only the one thread. Before, it stops them all, so it reads a few at a
 * time and charges the {@link PauseAllowance}. It needs no running model.
 */
public final class StackReader {
  /** Bounds a pause, however deep a recursion is. */
  static final int MAX_FRAMES = 256;

  /** An image may lack the module. */
  static final boolean HAS_MANAGEMENT =
      ModuleLayer.boot().findModule("java.management").isPresent();

  private static final int THREADS_PER_PAUSE = 16;

  private final @Nullable Method readOne;
  private final @Nullable Method readMany;

  public StackReader(Instrumentation instrumentation) {
    JdkMethods methods = new JdkMethods(instrumentation);
    readOne = methods.find("java.lang.Thread", "asyncGetStackTrace");
    readMany = methods.find("java.lang.Thread", "dumpThreads", Thread[].class);
  }

  /** Returns whether reading a stack stops every thread. */
  public boolean pausesAll() {
    return readOne == null;
  }

  /** Returns a thread's stack, innermost first. That of a thread which is not alive is empty. */
  public List<StackTraceElement> read(Thread thread) {
    return read(List.of(thread)).get(0);
  }

  /** Returns the threads' stacks, in their order. */
  public List<List<StackTraceElement>> read(List<Thread> threads) {
    List<List<StackTraceElement>> stacks = new ArrayList<>();
    for (int from = 0; from < threads.size(); from += THREADS_PER_PAUSE) {
      List<Thread> batch =
          threads.subList(from, Math.min(threads.size(), from + THREADS_PER_PAUSE));
      if (pausesAll()) {
        boolean isPlain = batch.stream().allMatch(Overrides::mayAskAbout);
        stacks.addAll(HAS_MANAGEMENT && isPlain ? ThreadInfos.stacksOf(batch) : dump(batch));
      } else {
        batch.forEach(
            thread ->
                stacks.add(
                    listOf(
                        thread == Thread.currentThread()
                            ? new Throwable().getStackTrace()
                            : JdkMethods.call(readOne, thread))));
      }
    }
    return stacks;
  }

  /** Stops all threads for a moment. */
  void pause() {
    dump(List.of(Thread.currentThread()));
  }

  private List<List<StackTraceElement>> dump(List<Thread> threads) {
    long start = System.nanoTime();
    Object dumped = JdkMethods.call(readMany, null, (Object) threads.toArray(new Thread[0]));
    PauseAllowance.charge(System.nanoTime() - start);
    return IntStream.range(0, threads.size())
        .mapToObj(i -> listOf(dumped instanceof Object[] stacks ? stacks[i] : null))
        .toList();
  }

  private static List<StackTraceElement> listOf(@Nullable Object stack) {
    return stack instanceof StackTraceElement[] frames ? List.of(frames) : List.of();
  }
}
