package jompt.internal.weaving.spin;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jompt.ompt.Frames;
import org.jspecify.annotations.Nullable;

/** Tells whether the top of a stack is in a loop that only another thread can end. */
public final class SpinLoops implements Predicate<List<StackTraceElement>> {
  private static final int MAX_REMEMBERED = 512;

  /** The loop's own frame, and that of a method which it calls for its condition. */
  private static final int FRAMES = 2;

  private final Instrumentation instrumentation;
  private final Set<String> seenOnce = new HashSet<>();
  private final Map<String, List<Loop>> spinsByClass = new HashMap<>();

  public SpinLoops(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  @Override
  public boolean test(List<StackTraceElement> stack) {
    return loopAtTopOf(stack) != null;
  }

  /** Returns whether it spins on plain fields alone, so that it may never see a write. */
  public boolean isBlind(List<StackTraceElement> stack) {
    Loop loop = loopAtTopOf(stack);
    return loop != null && loop.isBlind();
  }

  private synchronized @Nullable Loop loopAtTopOf(List<StackTraceElement> stack) {
    String callee = "";
    int looked = 0;
    for (StackTraceElement frame : stack) {
      if (Frames.ownerOf(frame) != Frames.Owner.RUNTIME) {
        for (Loop loop : spinsAround(frame)) {
          if (loop.holds(frame, callee)) {
            return loop;
          }
        }
        if (++looked == FRAMES) {
          break;
        }
      }
      callee = frame.getMethodName();
    }
    return null;
  }

  /** Finding a class takes milliseconds, so it waits for the second sight of one line. */
  private List<Loop> spinsAround(StackTraceElement frame) {
    if (seenOnce.size() + spinsByClass.size() > MAX_REMEMBERED) {
      seenOnce.clear();
      spinsByClass.clear();
    }
    String name = frame.getClassName();
    if (!spinsByClass.containsKey(name) && !seenOnce.add(name + ":" + frame.getLineNumber())) {
      spinsByClass.put(name, read(name));
    }
    return spinsByClass.getOrDefault(name, List.of());
  }

  private List<Loop> read(String className) {
    try {
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (type.getName().equals(className)) {
          byte[] bytes = OriginalBytes.of(type);
          return bytes == null ? List.of() : LoopFinder.spinsIn(bytes);
        }
      }
      return List.of();
    } catch (IOException | RuntimeException unreadable) {
      return List.of();
    }
  }
}
