package jompt.internal.weaving.jdk;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.weaving.rules.Advice;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A first pass over a class: its fields, and which hooks go into which of its methods. */
final class Survey extends ClassVisitor {
  private final List<Advice> advice;
  private final Map<String, String> fieldTypes = new HashMap<>();
  private final Map<String, Target> targets = new HashMap<>();
  private final Set<Advice> placed = Collections.newSetFromMap(new IdentityHashMap<>());

  /** One method that gets hooks. */
  static final class Target {
    final List<Advice> aroundMethod = new ArrayList<>();
    final List<Advice> aroundCalls = new ArrayList<>();
    int maxLocals;
  }

  Survey(ClassReader reader, List<Advice> advice) {
    super(Opcodes.ASM9);
    this.advice = advice;
    reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  /** Returns the hooks that found no place. */
  List<Advice> unplaced() {
    List<Advice> unplaced = new ArrayList<>();
    for (Advice one : advice) {
      if (!placed.contains(one)) {
        unplaced.add(one);
      }
    }
    return unplaced;
  }

  @Nullable Target target(String name, String descriptor) {
    return targets.get(name + descriptor);
  }

  @Nullable String typeOfField(String name) {
    return fieldTypes.get(name);
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    if ((access & Opcodes.ACC_STATIC) == 0) {
      fieldTypes.put(name, descriptor);
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    if ((access & (Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_BRIDGE)) != 0) {
      return null;
    }
    Target target = new Target();
    for (Advice one : advice) {
      if (one.place().isIn(name, descriptor)) {
        (one.place().calls().isEmpty() ? target.aroundMethod : target.aroundCalls).add(one);
      }
    }
    if (target.aroundMethod.isEmpty() && target.aroundCalls.isEmpty()) {
      return null;
    }
    targets.put(name + descriptor, target);
    placed.addAll(target.aroundMethod);
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String calledDescriptor, boolean isInterface) {
        for (Advice one : target.aroundCalls) {
          if (one.place().calls().contains(called)) {
            placed.add(one);
          }
        }
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        target.maxLocals = maxLocals;
      }
    };
  }
}
