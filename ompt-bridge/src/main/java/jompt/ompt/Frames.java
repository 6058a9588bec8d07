package jompt.ompt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jompt.internal.bridge.ClassOwners;

/**
 * The one definition of the application's frame: the first that is neither the JDK's, nor jompt's,
 * nor a library's.
 *
 * <p>A class is the application's if the user says so; if it came from a folder of classes and not
 * from a jar; or if it shares the root of its package, such as {@code com.acme}, with such a class
 * or with the main class. Whatever an integration declares to be machinery is not. On a stack with
 * no frame of the application's, the first that is not machinery stands in, and then any.
 */
@Experimental
public final class Frames {
  /** Whose a class is, from the most telling in a stack to the least. */
  public enum Owner {
    /** The application's. */
    APPLICATION,
    /** From a jar that nobody has described. */
    LIBRARY,
    /** Part of a library that only passes calls on. */
    MACHINERY,
    /** The JDK's or jompt's. */
    RUNTIME
  }

  private Frames() {}

  /** Returns whose a class is. It is safe in a callback. */
  public static Owner ownerOf(Class<?> type) {
    return ClassOwners.of(type);
  }

  /** Returns whose a loaded class is. Do not call it in a callback. */
  public static Owner ownerOf(String className) {
    return ClassOwners.of(className);
  }

  /** Returns whose a frame is. Do not call it in a callback. */
  public static Owner ownerOf(StackTraceElement frame) {
    return ClassOwners.isJdkModule(frame.getModuleName()) || frame.getClassName().indexOf('/') >= 0
        ? Owner.RUNTIME
        : ownerOf(frame.getClassName());
  }

  /** Returns the frames that are neither the JDK's nor jompt's, in the same order. */
  public static List<Site> outsideRuntime(List<StackTraceElement> stack) {
    List<Site> sites = new ArrayList<>();
    for (StackTraceElement frame : stack) {
      if (ownerOf(frame) != Owner.RUNTIME) {
        sites.add(
            Site.of(
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber()));
      }
    }
    return sites;
  }

  /** Returns the frames from the application's on, outwards. They are given innermost first. */
  public static List<Site> fromApplication(List<Site> frames) {
    int best = 0;
    for (int i = 1; i < frames.size(); i++) {
      if (ownerOf(frames.get(i).className()).compareTo(ownerOf(frames.get(best).className())) < 0) {
        best = i;
      }
    }
    return frames.subList(best, frames.size());
  }

  /** Returns the application's frame, unless there is no frame at all. */
  public static Optional<Site> application(List<Site> frames) {
    return frames.isEmpty() ? Optional.empty() : Optional.of(fromApplication(frames).get(0));
  }
}
