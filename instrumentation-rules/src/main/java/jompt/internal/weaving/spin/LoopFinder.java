package jompt.internal.weaving.spin;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.weaving.spin.MethodEffects.Effect;
import jompt.internal.weaving.spin.MethodEffects.Instruction;
import jompt.internal.weaving.spin.MethodEffects.Range;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spinning loops of a class. Such a loop reads shared memory and changes nothing, so it
 * cannot end by itself. One that calls {@code onSpinWait} or {@code yield} may count its turns.
 */
final class LoopFinder extends ClassVisitor {
  private final String className;
  private final Set<String> plainFields = new HashSet<>();
  private final Map<String, MethodEffects> methods = new HashMap<>();

  private LoopFinder(String className) {
    super(Opcodes.ASM9);
    this.className = className;
  }

  static List<Loop> spinsIn(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    LoopFinder finder = new LoopFinder(reader.getClassName());
    reader.accept(finder, ClassReader.SKIP_FRAMES);
    List<Loop> spins = new ArrayList<>();
    for (MethodEffects method : finder.methods.values()) {
      for (Range loop : method.loops()) {
        if (finder.spins(method.within(loop))) {
          spins.add(finder.describe(method, loop));
        }
      }
    }
    return spins;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    if ((access & Opcodes.ACC_VOLATILE) == 0) {
      plainFields.add(name);
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
      return null;
    }
    MethodEffects method = new MethodEffects(className, name, plainFields);
    methods.put(name + descriptor, method);
    return method;
  }

  private Set<Effect> effectsOf(List<Instruction> body) {
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    for (Instruction instruction : body) {
      MethodEffects callee = methods.get(instruction.callee());
      if (instruction.effect() == Effect.OWN_CALL && callee != null && callee.loops().isEmpty()) {
        callee.all().stream()
            .map(Instruction::effect)
            .filter(effect -> effect != Effect.LOCAL_WRITE)
            .forEach(effects::add);
      } else {
        effects.add(instruction.effect());
      }
    }
    return effects;
  }

  private boolean spins(List<Instruction> body) {
    Set<Effect> effects = effectsOf(body);
    if (effects.contains(Effect.PROGRESS) || effects.contains(Effect.OWN_CALL)) {
      return false;
    }
    return effects.contains(Effect.LOCAL_WRITE)
        ? effects.contains(Effect.HINT) && effects.contains(Effect.SHARED_READ)
        : effects.contains(Effect.SHARED_READ) || effects.contains(Effect.PLAIN_READ);
  }

  private Loop describe(MethodEffects method, Range loop) {
    Set<Integer> lines = new HashSet<>();
    Set<String> calls = new HashSet<>();
    for (Instruction instruction : method.within(loop)) {
      lines.add(instruction.line());
      if (!instruction.callee().isEmpty()) {
        calls.add(instruction.callee().substring(0, instruction.callee().indexOf('(')));
      }
    }
    // A stack has only lines. One that is shared with a loop that works could be either.
    for (Range other : method.loops()) {
      if (!other.encloses(loop) && !spins(method.within(other))) {
        method.within(other).forEach(instruction -> lines.remove(instruction.line()));
      }
    }
    Set<Effect> effects = effectsOf(method.within(loop));
    return new Loop(
        method.name(),
        lines,
        calls,
        !effects.contains(Effect.SHARED_READ) && !effects.contains(Effect.HINT));
  }
}
