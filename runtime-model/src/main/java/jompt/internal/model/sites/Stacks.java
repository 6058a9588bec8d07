package jompt.internal.model.sites;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.Platform;
import jompt.internal.model.tasks.Run;
import jompt.internal.model.teams.Masked;
import jompt.internal.model.teams.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * Picks the application's frames out of a stack. A walk takes microseconds, so hooks do it rarely.
 */
public final class Stacks {
  /** Enough frames to see past a wrapper around a lock, and the wrapper's wrapper. */
  public static final int CALLER_FRAMES = 4;

  private static final int LOGICAL_FRAMES = 64;

  private static final String[] WRAPPER_SUFFIXES = {
    "Lock", "Mutex", "Monitor", "Guard", "WithCondition"
  };

  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final ClassLoader PLATFORM_LOADER = ClassLoader.getPlatformClassLoader();

  private Stacks() {}

  /** Returns the nearest application frame of the current thread. */
  public static @Nullable Site nearest() {
    List<Site> frames = nearest(1);
    return frames.isEmpty() ? null : frames.get(0);
  }

  /** Returns the nearest application frame beneath the tool's callback that is running. */
  @DontInline
  public static @Nullable Site beneathCallback() {
    List<Site> frames = WALKER.walk(new Walk(1, null, Walk.NO_BOUNDARY, true));
    return frames.isEmpty() ? null : frames.get(0);
  }

  /** Returns the nearest few application frames of the current thread. */
  @DontInline
  public static List<Site> nearest(int limit) {
    return WALKER.walk(new Walk(limit, null, Walk.NO_BOUNDARY, false));
  }

  /**
   * Returns where an object is being created. The constructor of a subclass or of a wrapper around
   * a lock is passed over, since it would give all of them one name.
   */
  @DontInline
  public static @Nullable Site creationOf(Object object) {
    Site site = nearest();
    if (site != null && isPartOf(object, site)) {
      for (Site caller : nearest(CALLER_FRAMES)) {
        if (!isPartOf(object, caller)) {
          return caller;
        }
      }
    }
    return site;
  }

  private static boolean isPartOf(Object object, Site site) {
    if (!site.methodName().equals("<init>")) {
      return false;
    }
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(site.className())) {
        return true;
      }
    }
    for (String suffix : WRAPPER_SUFFIXES) {
      if (site.className().endsWith(suffix)) {
        return true;
      }
    }
    return false;
  }

  /** Returns a class as a site. A lambda's name loses its counter and address. */
  public static Site siteOf(Class<?> type) {
    String name = type.getName();
    int lambda = name.indexOf("$$Lambda");
    int address = name.indexOf('/');
    int end = lambda >= 0 ? lambda + "$$Lambda".length() : address >= 0 ? address : name.length();
    return Site.ofClass(name.substring(0, end));
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == PLATFORM_LOADER || isJdkModule(type.getModule().getName());
  }

  /** Returns the frames of a thread's current task, followed by those of its region's caller. */
  @DontInline
  public static List<Site> logical(ThreadRecord thread, boolean fromCallback) {
    // Undeferred tasks and a region's root were called by the frames beneath, so go on past them.
    int boundariesToPass = 0;
    Scope scope = thread.top();
    while (scope != null && !(scope instanceof Run run && run.isTrackedSubmission())) {
      if (scope instanceof Masked || (scope instanceof Run run && run.isForkJoin())) {
        boundariesToPass++;
      }
      scope = scope.parent;
    }
    int boundaries = scope == null ? Walk.NO_BOUNDARY : boundariesToPass;
    Platform platform = thread.model.platform;
    List<Site> frames =
        new ArrayList<>(
            thread.thread == Thread.currentThread()
                ? WALKER.walk(new Walk(LOGICAL_FRAMES, platform, boundaries, fromCallback))
                : framesOf(thread.thread, platform, boundaries));
    RegionRecord region = scope == null ? null : scope.openRegion();
    if (region != null) {
      frames.addAll(region.callers());
    }
    return List.copyOf(frames.subList(0, Math.min(frames.size(), 2 * LOGICAL_FRAMES)));
  }

  /** Returns the application's frames on any thread. */
  public static List<Site> framesOf(Thread thread, Platform platform) {
    return framesOf(thread, platform, Walk.NO_BOUNDARY);
  }

  private static List<Site> framesOf(Thread thread, Platform platform, int boundariesToPass) {
    List<Site> frames = new ArrayList<>();
    int passed = 0;
    for (StackTraceElement frame : thread.getStackTrace()) {
      String type = frame.getClassName();
      if (platform.isTaskBoundary(type, frame.getMethodName()) && passed++ == boundariesToPass) {
        break;
      }
      boolean hiddenFrame = type.indexOf('/') >= 0;
      if (!isJdkModule(frame.getModuleName())
          && !isAgent(type)
          && !hiddenFrame
          && frames.size() < LOGICAL_FRAMES) {
        frames.add(
            new Site(type, frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
      }
    }
    return frames;
  }

  public static boolean isJdkModule(@Nullable String module) {
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  static boolean isAgent(String className) {
    return className.startsWith("jompt.internal.") || className.startsWith("jompt.ompt.");
  }
}
