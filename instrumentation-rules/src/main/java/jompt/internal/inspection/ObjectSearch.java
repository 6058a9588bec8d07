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
import java.util.Set;
import java.util.function.Predicate;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** A short breadth-first walk of the heap, which sees through wrappers and lambdas. */
final class ObjectSearch {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int MAX_OBJECTS = 50_000;
  private static final int MAX_ELEMENTS = 256;

  private final IdentityHashMap<Class<?>, long[]> referenceOffsets = new IdentityHashMap<>();

  /** Returns the wanted objects at most {@code depth} references away. It looks inside none. */
  List<Object> find(Collection<?> roots, int depth, Predicate<Object> wanted) {
    List<Object> found = new ArrayList<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object> level = new ArrayList<>(roots);
    for (int distance = 0; distance <= depth; distance++) {
      List<@Nullable Object> next = new ArrayList<>();
      for (Object object : level) {
        if (object == null || seen.size() >= MAX_OBJECTS || !seen.add(object)) {
          continue;
        }
        if (wanted.test(object)) {
          found.add(object);
        } else if (distance < depth && next.size() < MAX_OBJECTS) {
          addReferences(object, next);
        }
      }
      level = next;
    }
    return found;
  }

  /** Returns what a class's static fields refer to, without initializing it. */
  static List<Object> staticsOf(Class<?> type) {
    List<Object> values = new ArrayList<>();
    for (Field field : referenceFields(type, true)) {
      Object value =
          UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }

  private void addReferences(Object object, List<@Nullable Object> references) {
    if (object instanceof Object[] array) {
      references.addAll(Arrays.asList(array).subList(0, Math.min(array.length, MAX_ELEMENTS)));
    } else if (!(object instanceof Class
        || object instanceof ClassLoader
        || object instanceof Reference)) {
      for (long offset : referenceOffsets.computeIfAbsent(object.getClass(), this::offsetsOf)) {
        references.add(UNSAFE.getReference(object, offset));
      }
    }
  }

  private long[] offsetsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      // The fields of continuations and their stack chunks belong to the JVM.
      if (!level.getName().startsWith("jdk.internal.vm.")) {
        fields.addAll(referenceFields(level, false));
      }
    }
    return fields.stream().mapToLong(UNSAFE::objectFieldOffset).toArray();
  }

  private static List<Field> referenceFields(Class<?> type, boolean isStatic) {
    try {
      return Arrays.stream(type.getDeclaredFields())
          .filter(field -> !field.getType().isPrimitive())
          .filter(field -> Modifier.isStatic(field.getModifiers()) == isStatic)
          .toList();
    } catch (LinkageError typeOfAFieldIsMissing) {
      return List.of();
    }
  }
}
