package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** One reading of a thread, as the JVM gives it. */
final class Sample {
  private static final int MAX_FRAMES = 16;
  private static final List<String> MACHINERY =
      List.of("java.", "jdk.", "sun.", "jompt.internal.", "jompt.ompt.");

  final Thread thread;
  final long id;
  final @Nullable Object blocker;
  Thread.State state;
  List<StackTraceElement> stack = List.of();

  /** Changes whenever the thread starts another wait, as far as the JVM tells. */
  long token;

  boolean isInNative;

  /** The monitor that it waits to enter or waits on. */
  @Nullable Monitor monitor;

  /** A monitor's object as the JVM names it, and the id of its owner or -1. */
  record Monitor(String className, int identityHash, long ownerId) {}

  Sample(Thread thread) {
    this.thread = thread;
    this.id = Threads.idOf(thread);
    this.blocker = LockSupport.getBlocker(thread);
    this.state = thread.getState();
    this.token = System.identityHashCode(blocker);
  }

  boolean isWaiting() {
    return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isSameWaitAs(@Nullable Sample later) {
    return later != null
        && later.state == state
        && later.blocker == blocker
        && later.token == token;
  }

  boolean hasFrame(Predicate<StackTraceElement> test) {
    return stack.stream().anyMatch(test);
  }

  /** Returns whether the application's innermost call into the JDK has led to such a method. */
  boolean isCalling(String classSuffix, String methodPrefix) {
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().endsWith(classSuffix)
          && frame.getMethodName().startsWith(methodPrefix)) {
        return true;
      }
      if (isApplication(frame) || frame.getMethodName().equals("doExec")) {
        break;
      }
    }
    return false;
  }

  List<Site> applicationFrames() {
    List<Site> sites = new ArrayList<>();
    for (StackTraceElement frame : stack) {
      if (isApplication(frame) && sites.size() < MAX_FRAMES) {
        sites.add(
            new Site(
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber()));
      }
    }
    return List.copyOf(sites);
  }

  static boolean isApplication(StackTraceElement frame) {
    String className = frame.getClassName();
    String module = frame.getModuleName();
    return !(module != null && (module.startsWith("java.") || module.startsWith("jdk.")))
        && !className.contains("$$Lambda")
        && MACHINERY.stream().noneMatch(className::startsWith);
  }
}
