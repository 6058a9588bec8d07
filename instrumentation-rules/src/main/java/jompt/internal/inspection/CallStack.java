package jompt.internal.inspection;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * A thread's stack, innermost frame first. Threads that have the same one share it.
 *
 * <p>It is asked many times for each of thousands of threads, so it uses no streams for that. Their
 * garbage would bring on collections, which pause a JVM with that many stacks for long.
 */
final class CallStack {
  static final CallStack UNREAD = new CallStack(List.of());
  private static final int MAX_SITES = 32;

  final List<StackTraceElement> frames;
  private volatile @Nullable List<Site> sites;
  private volatile int framesInJdk = -1;

  CallStack(List<StackTraceElement> frames) {
    this.frames = frames;
  }

  boolean isEmpty() {
    return frames.isEmpty();
  }

  boolean has(Predicate<StackTraceElement> test) {
    for (int i = 0; i < frames.size(); i++) {
      if (test.test(frames.get(i))) {
        return true;
      }
    }
    return false;
  }

  boolean has(String className, String methodName) {
    return has(
        frame ->
            frame.getMethodName().equals(methodName) && frame.getClassName().equals(className));
  }

  /** Returns the frames of the innermost call into the JDK. */
  Stream<StackTraceElement> inJdk() {
    return frames.stream().limit(framesInJdk());
  }

  private int framesInJdk() {
    int count = framesInJdk;
    if (count < 0) {
      count = 0;
      while (count < frames.size()
          && Frames.ownerOf(frames.get(count)) == Frames.Owner.RUNTIME
          && !frames.get(count).getMethodName().equals("doExec")) {
        count++;
      }
      framesInJdk = count;
    }
    return count;
  }

  /** Returns whether the innermost call into the JDK has led to such a method of the JDK's. */
  boolean isCalling(String classSuffix, String methodPrefix) {
    for (int i = framesInJdk() - 1; i >= 0; i--) {
      StackTraceElement frame = frames.get(i);
      if (frame.getClassName().endsWith(classSuffix)
          && frame.getMethodName().startsWith(methodPrefix)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the frames outside the JDK, from the application's own on outwards. */
  List<Site> sites() {
    List<Site> known = sites;
    if (known == null) {
      known =
          Frames.fromApplication(Frames.outsideRuntime(frames)).stream().limit(MAX_SITES).toList();
      sites = known;
    }
    return known;
  }
}
