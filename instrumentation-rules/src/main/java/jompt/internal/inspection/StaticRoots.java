package jompt.internal.inspection;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jompt.internal.weaving.spin.OriginalBytes;
import jompt.ompt.Site;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Finds the objects that some code can reach through static fields. It serves one inspection. */
final class StaticRoots {
  private static final int MAX_FRAMES = 4;

  private final Instrumentation instrumentation;
  private final Map<String, List<Class<?>>> classesByName = new HashMap<>();
  private final Map<String, List<Object>> byMethod = new HashMap<>();

  StaticRoots(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Returns what all the static fields of some classes refer to. */
  List<Object> ofClasses(Collection<String> classNames) {
    return classesNamed(classNames)
        .flatMap(type -> ObjectSearch.staticsOf(type, name -> true).stream())
        .toList();
  }

  /** Returns what the static fields refer to that the innermost of some frames' methods read. */
  List<Object> readBy(List<Site> frames) {
    return frames.stream()
        .limit(MAX_FRAMES)
        .flatMap(
            frame ->
                byMethod
                    .computeIfAbsent(
                        frame.className() + "." + frame.methodName(), unused -> readBy(frame))
                    .stream())
        .toList();
  }

  private List<Object> readBy(Site frame) {
    Map<String, Set<String>> fieldsByClass = new HashMap<>();
    for (Class<?> type : classesNamed(List.of(frame.className())).toList()) {
      try {
        byte[] bytes = OriginalBytes.of(type);
        if (bytes != null) {
          new ClassReader(bytes)
              .accept(
                  new Reads(frame.methodName(), fieldsByClass),
                  ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
      } catch (IOException | RuntimeException unreadable) {
        return List.of();
      }
    }
    return classesNamed(fieldsByClass.keySet())
        .flatMap(
            type ->
                ObjectSearch.staticsOf(
                    type, fieldsByClass.getOrDefault(type.getName(), Set.of())::contains)
                    .stream())
        .toList();
  }

  private Stream<Class<?>> classesNamed(Collection<String> names) {
    Set<String> unknown = new HashSet<>(names);
    unknown.removeAll(classesByName.keySet());
    if (!unknown.isEmpty()) {
      unknown.forEach(name -> classesByName.put(name, new ArrayList<>()));
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (unknown.contains(type.getName())) {
          classesByName.computeIfAbsent(type.getName(), unused -> new ArrayList<>()).add(type);
        }
      }
    }
    return names.stream().flatMap(name -> classesByName.getOrDefault(name, List.of()).stream());
  }

  /** Collects the static fields, outside the JDK, that the methods of one name read. */
  private static final class Reads extends ClassVisitor {
    private final String methodName;
    private final Map<String, Set<String>> fieldsByClass;

    Reads(String methodName, Map<String, Set<String>> fieldsByClass) {
      super(Opcodes.ASM9);
      this.methodName = methodName;
      this.fieldsByClass = fieldsByClass;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      return !name.equals(methodName)
          ? null
          : new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitFieldInsn(int opcode, String owner, String field, String type) {
              if (opcode == Opcodes.GETSTATIC && !owner.startsWith("java/")) {
                fieldsByClass
                    .computeIfAbsent(owner.replace('/', '.'), unused -> new HashSet<>())
                    .add(field);
              }
            }
          };
    }
  }
}
