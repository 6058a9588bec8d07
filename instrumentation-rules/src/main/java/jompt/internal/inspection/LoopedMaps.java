package jompt.internal.inspection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import jompt.internal.rules.fields.PrivateField;
import org.jspecify.annotations.Nullable;

/** Checks the JDK's unsynchronized maps for links that lead in a circle, as a race leaves them. */
final class LoopedMaps {
  private static final int MAX_STEPS = 2_000_000;
  private static final int FRAMES_SEARCHED = 6;

  /** No balanced tree that fits in memory is this deep. */
  private static final int MAX_DEPTH = 100;

  private static final Map<String, Class<?>> MAPS =
      Map.of(
          "java.util.HashMap",
          HashMap.class,
          "java.util.LinkedHashMap",
          HashMap.class,
          "java.util.WeakHashMap",
          WeakHashMap.class,
          "java.util.TreeMap",
          TreeMap.class);
  private static final List<PrivateField> TABLES =
      List.of(
          PrivateField.of("java.util.HashMap", "table"),
          PrivateField.of("java.util.WeakHashMap", "table"));
  private static final PrivateField ROOT = PrivateField.of("java.util.TreeMap", "root");
  private static final PrivateField OLDEST = PrivateField.of("java.util.LinkedHashMap", "head");
  private static final PrivateField NEWER =
      PrivateField.of("java.util.LinkedHashMap$Entry", "after");
  private static final List<PrivateField> CHAINS =
      List.of(
          PrivateField.of("java.util.HashMap$Node", "next"),
          PrivateField.of("java.util.WeakHashMap$Entry", "next"),
          PrivateField.of("java.util.HashMap$TreeNode", "parent"));
  private static final List<PrivateField> CHILDREN =
      List.of(
          PrivateField.of("java.util.TreeMap$Entry", "left"),
          PrivateField.of("java.util.TreeMap$Entry", "right"),
          PrivateField.of("java.util.HashMap$TreeNode", "left"),
          PrivateField.of("java.util.HashMap$TreeNode", "right"));

  private int steps;

  private LoopedMaps() {}

  /** Returns the class of map that the top of a stack is in, or null. */
  static @Nullable String mapAtTopOf(List<StackTraceElement> stack) {
    // A few frames that compare keys may lie above the map's.
    return stack.stream()
        .limit(FRAMES_SEARCHED)
        .map(frame -> frame.getClassName().replaceFirst("\\$.*", ""))
        .filter(MAPS::containsKey)
        .findFirst()
        .orElse(null);
  }

  static boolean isA(String mapClass, Object object) {
    return MAPS.getOrDefault(mapClass, Void.class).isInstance(object);
  }

  static boolean hasLoop(Object map) {
    LoopedMaps walk = new LoopedMaps();
    for (PrivateField table : TABLES) {
      if (table.find(map) instanceof Object[] buckets) {
        for (int i = 0; i < buckets.length && walk.steps++ < MAX_STEPS; i++) {
          Object first = buckets[i];
          if (first != null
              && (CHAINS.stream().anyMatch(link -> walk.isCircle(first, link))
                  || walk.isTooDeep(first, 0))) {
            return true;
          }
        }
      }
    }
    return walk.isTooDeep(ROOT.find(map), 0) || walk.isCircle(OLDEST.find(map), NEWER);
  }

  /** Floyd's test: a walker at twice the speed meets the other only in a circle. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isCircle(@Nullable Object start, PrivateField link) {
    Object slow = start;
    for (Object fast = link.find(start);
        fast != null && steps++ < MAX_STEPS;
        fast = link.find(link.find(fast))) {
      if (fast == slow) {
        return true;
      }
      slow = link.find(slow);
    }
    return false;
  }

  private boolean isTooDeep(@Nullable Object node, int depth) {
    if (node == null || steps++ >= MAX_STEPS) {
      return false;
    }
    return depth > MAX_DEPTH
        || CHILDREN.stream().anyMatch(child -> isTooDeep(child.find(node), depth + 1));
  }
}
