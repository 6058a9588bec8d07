package jompt.internal.tools.profile.cpu;

import java.util.ArrayList;
import java.util.List;
import jompt.ompt.Frames;
import jompt.ompt.Site;

/**
 * The top of a sampled stack.
 *
 * @param nativeCall the native method that the thread was in, or empty
 * @param frames the innermost few outside the JDK, and then the application's if it is further out
 */
public record CallPath(String nativeCall, List<Site> frames) {
  /** Stands for no stack. */
  public static final CallPath NONE = new CallPath("", List.of());

  private static final int MAX_FRAMES = 6;

  static CallPath of(List<StackTraceElement> stack) {
    List<Site> all = Frames.outsideRuntime(stack);
    List<Site> frames = new ArrayList<>(all.subList(0, Math.min(MAX_FRAMES, all.size())));
    Frames.application(all).filter(own -> !frames.contains(own)).ifPresent(frames::add);
    boolean isNative = !stack.isEmpty() && stack.get(0).isNativeMethod();
    return new CallPath(
        isNative ? stack.get(0).getClassName() + "." + stack.get(0).getMethodName() : "",
        List.copyOf(frames));
  }

  /**
   * Returns whether none of the innermost frames is the application's, as while a framework starts.
   */
  public boolean isDeepInLibrary() {
    return frames.size() > MAX_FRAMES;
  }

  /** Returns the same for all lines of a method that computes, which would be too many paths. */
  CallPath anyLine() {
    if (frames.isEmpty()) {
      return NONE;
    }
    List<Site> general = new ArrayList<>(frames);
    Site top = frames.get(0);
    general.set(0, new Site(top.className(), top.methodName(), top.fileName(), -1));
    return new CallPath("", general);
  }
}
