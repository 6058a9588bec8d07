package jompt.internal.weaving.jdk;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jompt.internal.classfiles.ClassFiles;
import jompt.internal.classfiles.Retransformation;
import jompt.internal.rules.fields.Fields;
import jompt.internal.weaving.rules.Advice;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Weaves the rules into the JDK's classes, and finds out which rules do not fit. */
public final class JdkTransformer implements ClassFileTransformer {
  /** With over 20, JDK 17 warns of its own local references under {@code -Xcheck:jni}. */
  private static final int CLASSES_PER_BATCH = 18;

  private final Map<String, List<Advice>> adviceByClass = new LinkedHashMap<>();

  /** For each rule that does not fit, why. */
  private final Map<String, String> misfits = new ConcurrentHashMap<>();

  private final Set<String> woven = ConcurrentHashMap.newKeySet();

  public JdkTransformer(List<Advice> advice) {
    for (Advice one : advice) {
      adviceByClass.putIfAbsent(one.place().owner(), new ArrayList<>());
      Objects.requireNonNull(adviceByClass.get(one.place().owner())).add(one);
    }
  }

  /**
   * Weaves every rule that fits, whole, and returns why the others do not. It loads the classes
   * first, because one that is loaded while a transformer runs is not transformed.
   */
  public Map<String, String> install(Instrumentation instrumentation) {
    List<Class<?>> targets = targets();
    instrumentation.addTransformer(this, true);
    int known;
    do {
      // A rule that fails in one class may have been woven into another already.
      known = misfits.size();
      woven.clear();
      retransform(instrumentation, targets);
      for (Class<?> target : targets) {
        if (!woven.contains(Type.getInternalName(target))) {
          failAllIn(Type.getInternalName(target), target.getName() + " could not be rewritten");
        }
      }
    } while (misfits.size() > known);
    return misfits;
  }

  /** Restores the classes. */
  public void uninstall(Instrumentation instrumentation) {
    instrumentation.removeTransformer(this);
    retransform(instrumentation, targets());
  }

  private List<Class<?>> targets() {
    List<Class<?>> targets = new ArrayList<>();
    for (String name : adviceByClass.keySet()) {
      Class<?> target = Fields.optionalClass(name.replace('/', '.'));
      if (target != null) {
        targets.add(target);
      } else {
        failAllIn(name, "there is no class " + name.replace('/', '.'));
      }
    }
    return targets;
  }

  private void retransform(Instrumentation instrumentation, List<Class<?>> targets) {
    for (int from = 0; from < targets.size(); from += CLASSES_PER_BATCH) {
      List<Class<?>> batch =
          targets.subList(from, Math.min(targets.size(), from + CLASSES_PER_BATCH));
      Retransformation.of(instrumentation, batch)
          .forEach(
              (target, refusal) ->
                  failAllIn(
                      Type.getInternalName(target),
                      "the JVM refused " + target.getName() + ": " + refusal));
    }
  }

  private void failAllIn(String owner, String problem) {
    for (Advice one : adviceByClass.getOrDefault(owner, List.of())) {
      misfits.putIfAbsent(one.rule(), problem);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader != null || name == null || !adviceByClass.containsKey(name)) {
      return null;
    }
    while (true) {
      try {
        byte[] result = weave(name, classFile);
        woven.add(name);
        return result;
      } catch (Misfit misfit) {
        misfits.putIfAbsent(misfit.rule, String.valueOf(misfit.getMessage()));
      } catch (RuntimeException | LinkageError fault) {
        failAllIn(name, name.replace('/', '.') + " could not be rewritten: " + fault);
        return null;
      }
    }
  }

  private byte @Nullable [] weave(String owner, byte[] classFile) {
    List<Advice> advice = new ArrayList<>();
    for (Advice one : adviceByClass.getOrDefault(owner, List.of())) {
      if (!misfits.containsKey(one.rule())) {
        advice.add(one);
      }
    }
    if (advice.isEmpty()) {
      return null;
    }
    ClassReader reader = ClassFiles.reader(classFile);
    Survey survey = new Survey(reader, advice);
    List<Advice> unplaced = survey.unplaced();
    if (!unplaced.isEmpty()) {
      throw new Misfit(unplaced.get(0), "this JDK lacks " + unplaced.get(0).place());
    }
    ClassWriter writer = new JdkClassWriter(reader);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            Survey.Target target = survey.target(name, descriptor);
            return target == null
                ? out
                : new MethodWeaver(out, survey, target, owner, access, name, descriptor);
          }
        },
        ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }

  /** Computes the frames of the methods that change, looking for classes in the boot loader. */
  private static final class JdkClassWriter extends ClassWriter {
    JdkClassWriter(ClassReader reader) {
      super(reader, COMPUTE_FRAMES);
    }

    @Override
    protected @Nullable ClassLoader getClassLoader() {
      return null;
    }
  }
}
