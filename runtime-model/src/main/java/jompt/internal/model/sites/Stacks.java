package jompt.internal.model.sites;

import java.util.List;
import java.util.function.BiPredicate;
import jdk.internal.vm.annotation.DontInline;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Finds sites on the current thread's stack. Hooks first ask the {@link WalkBudget}. */
public final class Stacks {
  /**
   * Enough frames to see past a helper that takes a lock for its callers, and that one's helper.
   */
  public static final int CALLER_FRAMES = 4;

  /** Says that a logical stack goes on past every task. */
  public static final int NO_BOUNDARY = Walk.NO_BOUNDARY;

  private Stacks() {}

  /** Returns the application's frame. */
  public static @Nullable Site application() {
    return first(application(1));
  }

  /** Returns the application's frame and its nearest callers. */
  @DontInline
  public static List<Site> application(int limit) {
    return KnownWalks.resultOf(new Walk(Walk.Start.APPLICATION, limit));
  }

  /** Returns the application's frame beneath the tool's callback that is running. */
  @DontInline
  public static @Nullable Site beneathCallback() {
    return first(KnownWalks.resultOf(new Walk(Walk.Start.APPLICATION, 1).beneathCallback(true)));
  }

  /**
   * Returns where an object is being created or first used. A pool is the application's, even if a
   * library makes it. A library's lock is the library's: one line of the application may make many.
   */
  @DontInline
  public static @Nullable Site creationOf(Object object) {
    return first(KnownWalks.resultOf(new Walk(Walk.Start.CREATOR, 1).creating(object)));
  }

  /** Returns the frames outside the JDK, up to where a pool has called a task. */
  @DontInline
  public static List<Site> upToTask(
      int limit,
      BiPredicate<String, String> isTaskBoundary,
      int boundariesToPass,
      boolean isInCallback) {
    return KnownWalks.resultOf(
        new Walk(Walk.Start.NEAREST, limit)
            .endingAt(isTaskBoundary, boundariesToPass)
            .beneathCallback(isInCallback));
  }

  /** Returns the application's frame in another thread's stack, and its nearest callers. */
  public static List<Site> fromApplication(List<StackTraceElement> stack) {
    List<Site> frames = Frames.fromApplication(Frames.outsideRuntime(stack));
    return List.copyOf(frames.subList(0, Math.min(frames.size(), CALLER_FRAMES)));
  }

  /** Returns a class as a site. A lambda's name loses its counter and address. */
  public static Site siteOf(Class<?> type) {
    String name = type.getName();
    int lambda = name.indexOf("$$Lambda");
    int address = name.indexOf('/');
    int end = lambda >= 0 ? lambda + "$$Lambda".length() : address >= 0 ? address : name.length();
    return Site.ofClass(name.substring(0, end));
  }

  private static @Nullable Site first(List<Site> frames) {
    return frames.isEmpty() ? null : frames.get(0);
  }
}
