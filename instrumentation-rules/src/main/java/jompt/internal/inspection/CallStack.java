package jompt.internal.inspection;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** A thread's stack, innermost frame first. Threads that have the same one share it. */
final class CallStack {
  static final CallStack UNREAD = new CallStack(List.of());
  private static final int MAX_SITES = 32;

  final List<StackTraceElement> frames;
  private volatile @Nullable List<Site> sites;

  CallStack(List<StackTraceElement> frames) {
    this.frames = frames;
  }

  boolean isEmpty() {
    return frames.isEmpty();
  }

  boolean has(Predicate<StackTraceElement> test) {
    return frames.stream().anyMatch(test);
  }

  boolean has(String className, String methodName) {
    return has(
        frame ->
            frame.getMethodName().equals(methodName) && frame.getClassName().equals(className));
  }

  /** Returns the frames of the innermost call into the JDK. */
  Stream<StackTraceElement> inJdk() {
    return frames.stream()
        .takeWhile(
            frame ->
                Frames.ownerOf(frame) == Frames.Owner.RUNTIME
                    && !frame.getMethodName().equals("doExec"));
  }

  /** Returns whether the innermost call into the JDK has led to such a method of the JDK's. */
  boolean isCalling(String classSuffix, String methodPrefix) {
    return inJdk()
        .anyMatch(
            frame ->
                frame.getClassName().endsWith(classSuffix)
                    && frame.getMethodName().startsWith(methodPrefix));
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
