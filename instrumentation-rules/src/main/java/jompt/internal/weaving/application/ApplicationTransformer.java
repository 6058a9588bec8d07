package jompt.internal.weaving.application;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import jompt.internal.bridge.ClassOwners;
import jompt.internal.bridge.Demand;
import jompt.internal.classfiles.ClassFiles;
import jompt.internal.classfiles.Retransformation;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.inquiry.Inquiry;
import jompt.internal.rules.ApplicationHooks;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the application's classes as they are loaded, and leaves alone any that it cannot
 * handle.
 */
public final class ApplicationTransformer implements ClassFileTransformer {
  private final ClassLoader ownLoader = ApplicationTransformer.class.getClassLoader();
  private final ClassLoader platformLoader = ClassLoader.getPlatformClassLoader();
  private final Predicate<String> wanted;
  private final Demand demand;
  private final Drops drops;

  public ApplicationTransformer(Predicate<String> wanted, Demand demand, Drops drops) {
    this.wanted = wanted;
    this.demand = demand;
    this.drops = drops;
  }

  public void install(Instrumentation instrumentation) {
    HookClasses.define(ApplicationHooks.class, ApplicationHooks.DEFINED_AS);
    // Whatever a rewrite needs is loaded now, not in the middle of loading something else.
    boolean unused = wanted.test(ApplicationTransformer.class.getName());
    rewrite(ClassFiles.read(Type.getInternalName(Inquiry.class)));
    rewrite(ClassFiles.read(Type.getInternalName(ApplicationHooks.class)));
    instrumentation.addTransformer(this, true);
    retransformLoadedClasses(instrumentation);
  }

  /** Restores the classes. */
  public void uninstall(Instrumentation instrumentation) {
    instrumentation.removeTransformer(this);
    retransformLoadedClasses(instrumentation);
  }

  private void retransformLoadedClasses(Instrumentation instrumentation) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (instrumentation.isModifiableClass(type)
          && isApplications(type.getModule(), type.getClassLoader(), type.getName())) {
        classes.add(type);
      }
    }
    drops.add(Drops.Kind.CLASSES, Retransformation.of(instrumentation, classes).size());
  }

  private boolean isApplications(
      @Nullable Module module, @Nullable ClassLoader loader, String name) {
    return loader != null
        && loader != platformLoader
        && loader != ownLoader
        && !name.startsWith("jdk.internal.")
        && !name.startsWith("jompt.internal.")
        && !(module != null && ClassOwners.isJdkModule(module.getName()))
        && wanted.test(name);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (name == null || loader == null || !isApplications(module, loader, name.replace('/', '.'))) {
      return null;
    }
    try {
      return rewrite(classFile);
    } catch (RuntimeException | LinkageError | VirtualMachineError unmanageable) {
      drops.add(Drops.Kind.CLASSES);
      return null;
    }
  }

  private byte @Nullable [] rewrite(byte[] classFile) {
    ClassReader reader = ClassFiles.reader(classFile);
    BitSet candidates = new Sieve(reader, demand).candidates();
    if (candidates.isEmpty()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassRewriter rewriter = new ClassRewriter(writer, candidates, demand, drops);
    reader.accept(rewriter, demand.monitors() ? ClassReader.EXPAND_FRAMES : 0);
    return rewriter.hasChanged() ? writer.toByteArray() : null;
  }
}
