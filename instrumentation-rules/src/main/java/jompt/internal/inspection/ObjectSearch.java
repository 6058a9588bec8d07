package jompt.internal.inspection;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import jdk.internal.misc.Unsafe;
import jompt.internal.probes.Overrides;
import jompt.internal.rules.fields.Fields;

/**
 * A short breadth-first walk of the heap, which sees through wrappers and lambdas. It reads raw
 * fields, so it is off on a JDK whose layout of objects has not been tested.
 */
final class ObjectSearch {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int MAX_OBJECTS = 10_000;
  private static final int MAX_ELEMENTS = 1_024;

  private final IdentityHashMap<Class<?>, long[]> referenceOffsets = new IdentityHashMap<>();

  /**
   * Returns the wanted objects at most {@code depth} references away, the nearest first. It looks
   * inside none of them, and inside no thread that is not a root.
   */
  List<Object> find(Collection<?> roots, int depth, Predicate<Object> wanted) {
    List<Object> found = new ArrayList<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> level = new ArrayList<>(Fields.IS_LAYOUT_TESTED ? roots : List.of());
    for (int distance = 0; distance <= depth; distance++) {
      List<Object> next = new ArrayList<>();
      for (Object object : level) {
        if (seen.size() >= MAX_OBJECTS || !seen.add(object)) {
          continue;
        }
        if (wanted.test(object)) {
          found.add(object);
        } else if (distance < depth
            && next.size() < MAX_OBJECTS
            && (distance == 0 || !(object instanceof Thread))) {
          addReferences(object, next);
        }
      }
      level = next;
    }
    return found;
  }

  /**
   * Returns what those of a class's static fields that have a wanted name refer to, without
   * initializing it.
   */
  static List<Object> staticsOf(Class<?> type, Predicate<String> isWanted) {
    List<Object> values = new ArrayList<>();
    for (Field field : referenceFields(type, true)) {
      Object value =
          isWanted.test(field.getName())
              ? UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field))
              : null;
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  private void addReferences(Object object, List<Object> references) {
    if (object instanceof Object[] array) {
      Arrays.stream(array)
          .limit(64L * MAX_ELEMENTS)
          .filter(Objects::nonNull)
          .limit(MAX_ELEMENTS)
          .forEach(references::add);
    } else if (!(object instanceof Class
        || object instanceof ClassLoader
        || object instanceof Reference
        || object instanceof String
        || object instanceof ThreadGroup
        || object instanceof Module)) {
      for (long offset :
          referenceOffsets.computeIfAbsent(object.getClass(), ObjectSearch::offsetsOf)) {
        Object value = UNSAFE.getReference(object, offset);
        if (value != null) {
          references.add(value);
        }
      }
    }
  }

  private static long[] offsetsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      // The fields of threads, continuations and stack chunks belong to the JVM.
      if (level != Thread.class
          && !level.getName().startsWith("jdk.internal.vm.")
          && !level.getName().startsWith("jompt.internal.")) {
        fields.addAll(referenceFields(level, false));
      }
    }
    return fields.stream().mapToLong(UNSAFE::objectFieldOffset).toArray();
  }

  private static List<Field> referenceFields(Class<?> type, boolean isStatic) {
    if (!Fields.IS_LAYOUT_TESTED || !Overrides.canReflectOn(type)) {
      return List.of();
    }
    try {
      return Arrays.stream(type.getDeclaredFields())
          .filter(
              field ->
                  !field.getType().isPrimitive()
                      && Modifier.isStatic(field.getModifiers()) == isStatic)
          .toList();
    } catch (LinkageError typeOfAFieldIsMissing) {
      return List.of();
    }
  }
}
