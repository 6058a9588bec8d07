package jompt.internal.weaving.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.bridge.ClassOwners;
import jompt.ompt.Frames;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** What the libraries' frames on a stack mean. Stacks begin with the innermost frame. */
public final class LibraryFrames {
  /** The places that give a frame a meaning, by the method's name. */
  private final Map<String, List<Mark>> marks = new HashMap<>();

  /**
   * What a thread takes.
   *
   * @param kind the library, as in the label {@code kind}
   * @param noun what a sentence calls a unit
   * @param setting the name of the setting that limits them, or empty
   */
  public record AwaitedUnit(String kind, String noun, String setting) {}

  private record Mark(DescribedLibrary library, Statement statement, Place place) {}

  LibraryFrames(List<DescribedLibrary> libraries) {
    for (DescribedLibrary library : libraries) {
      for (Statement statement : library.statements) {
        for (Place place = statement.place(); place != null; place = place.alternative()) {
          for (String method : place.methods()) {
            marks
                .computeIfAbsent(method.split("\\(", -1)[0], unused -> new ArrayList<>())
                .add(new Mark(library, statement, place));
          }
        }
      }
    }
  }

  /** Returns whether a thread waits by design: for a task, a connection, an event or the end. */
  public boolean isIdle(List<StackTraceElement> stack) {
    return find(stack, Statement.Role.IDLES) != null || find(stack, Statement.Role.FETCHES) != null;
  }

  public boolean isEventLoop(List<StackTraceElement> stack) {
    return find(stack, Statement.Role.EVENT_LOOP) != null;
  }

  /** Returns whether a thread is a worker of a library's pool. */
  public boolean isWorker(List<StackTraceElement> stack) {
    return isEventLoop(stack)
        || find(stack, Statement.Role.LOOPS) != null
        || find(stack, Statement.Role.FETCHES) != null
        || find(stack, Statement.Role.RUNS) != null;
  }

  /**
   * Returns what a thread is taking, unless the library has called the application back meanwhile.
   */
  public @Nullable AwaitedUnit awaitedUnit(List<StackTraceElement> stack) {
    int end = 0;
    while (end < stack.size()
        && ClassOwners.of(stack.get(end).getClassName()) != Frames.Owner.APPLICATION) {
      end++;
    }
    // A library that the user has described may be a part of the application.
    Mark mark = find(stack.subList(0, Math.min(stack.size(), end + 1)), Statement.Role.TAKES);
    return mark == null
        ? null
        : new AwaitedUnit(
            mark.library.name,
            textOf(mark, Statement.Role.RESOURCE),
            textOf(mark, Statement.Role.LIMIT));
  }

  private static String textOf(Mark mark, Statement.Role role) {
    for (Statement statement : mark.library.statements) {
      if (statement.role() == role && statement.type().equals(mark.statement.type())) {
        return statement.text();
      }
    }
    return "";
  }

  private @Nullable Mark find(List<StackTraceElement> stack, Statement.Role role) {
    String callee = "";
    // By index, since iterators for every frame of thousands of stacks are much garbage.
    for (int depth = 0; depth < stack.size(); depth++) {
      StackTraceElement frame = stack.get(depth);
      List<Mark> named = marks.getOrDefault(frame.getMethodName(), List.of());
      for (int i = 0; i < named.size(); i++) {
        Mark mark = named.get(i);
        if (mark.statement.role() == role
            && (mark.place.call().isEmpty() || mark.place.call().equals(callee))
            && mark.library.isNamed(frame.getClassName(), mark.place.type())) {
          return mark;
        }
      }
      callee = frame.getMethodName();
    }
    return null;
  }
}
