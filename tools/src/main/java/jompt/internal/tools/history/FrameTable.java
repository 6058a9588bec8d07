package jompt.internal.tools.history;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import jompt.ompt.Frames;
import jompt.ompt.Site;

/**
 * Splits sampled stacks at the application's frame, and keeps each frame once. One thread uses it.
 */
public final class FrameTable {
  private static final int MAX_LEAF = 24;
  private static final int MAX_FRAMES = 72;

  /**
   * A stack, innermost first. Only the application's own frame keeps its line.
   *
   * @param leaf the frames of the JDK and of libraries above the application's
   * @param frames from the application's outwards, without the JDK's
   */
  public record Split(List<Site> leaf, List<Site> frames) {}

  private final Map<Site, WeakReference<Site>> known = new WeakHashMap<>();

  /** Splits a thread's stack. */
  public Split split(List<StackTraceElement> stack) {
    List<Site> frames = Frames.fromApplication(Frames.outsideRuntime(stack));
    List<Site> leaf = new ArrayList<>();
    for (StackTraceElement frame : stack) {
      if (!frames.isEmpty()
          && frame.getClassName().equals(frames.get(0).className())
          && Frames.ownerOf(frame) != Frames.Owner.RUNTIME) {
        break;
      }
      // A hook, and whatever it has called, is not the application's doing.
      if (frame.getClassName().startsWith("jompt.internal.")
          || frame.getClassName().startsWith("java.lang.Jompt")) {
        leaf.clear();
        if (frames.isEmpty()) {
          break;
        }
      } else if (frame.getClassName().indexOf('/') < 0) {
        leaf.add(new Site(frame.getClassName(), frame.getMethodName(), null, -1));
      }
    }
    return new Split(shared(leaf, MAX_LEAF), shared(frames));
  }

  /** Returns the shared form of frames that start at the application's. */
  public List<Site> shared(List<Site> frames) {
    return shared(frames, MAX_FRAMES);
  }

  /** Makes one frame of direct recursion, and of a very deep stack keeps both ends. */
  private List<Site> shared(List<Site> frames, int most) {
    List<Site> kept = new ArrayList<>();
    for (Site frame : frames) {
      if (kept.isEmpty()) {
        kept.add(frame);
      } else if (!methodOf(frame).equals(methodOf(kept.get(kept.size() - 1)))) {
        kept.add(methodOf(frame));
      }
    }
    if (kept.size() > most) {
      kept.subList(most / 2, kept.size() - most / 2).clear();
      kept.add(most / 2, Site.ofClass("(frames left out)"));
    }
    kept.replaceAll(this::shared);
    return List.copyOf(kept);
  }

  private Site shared(Site site) {
    WeakReference<Site> reference = known.get(site);
    Site earlier = reference == null ? null : reference.get();
    if (earlier == null) {
      known.put(site, new WeakReference<>(site));
    }
    return earlier == null ? site : earlier;
  }

  /** Returns a frame without its file and line. */
  public static Site methodOf(Site frame) {
    return new Site(frame.className(), frame.methodName(), null, -1);
  }

  /** Returns the form {@code com.acme.Index.rebuild}. */
  public static String nameOf(Site frame) {
    return frame.methodName().isEmpty()
        ? frame.className()
        : frame.className() + "." + frame.methodName();
  }
}
