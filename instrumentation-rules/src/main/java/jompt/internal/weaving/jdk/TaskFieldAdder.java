package jompt.internal.weaving.jdk;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import jdk.internal.misc.VM;
import jompt.internal.classfiles.ClassFiles;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.tasks.TaskStore;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Gives {@code ForkJoinTask} the fields that {@link TaskStore} uses. A field can only be added
 * while a class is first loaded, so after a late attach there is none.
 */
public final class TaskFieldAdder implements ClassFileTransformer {
  private static final String TASK = "java/util/concurrent/ForkJoinTask";

  private TaskFieldAdder() {}

  /** Adds the fields if it still can, and warns if an AOT cache is what prevents it. */
  public static void addFields(Instrumentation instrumentation, Consumer<String> warnings) {
    TaskFieldAdder adder = new TaskFieldAdder();
    // What a transformer that cannot retransform has done is kept by every later retransformation.
    instrumentation.addTransformer(adder, false);
    try {
      Fields.optionalClass(TASK.replace('/', '.'));
    } finally {
      instrumentation.removeTransformer(adder);
    }
    if (Fields.optionalOffset(ForkJoinTask.class, TaskStore.FIELD_NAME) < 0 && usesAotCache()) {
      warnings.accept(
          "the AOT cache has loaded ForkJoinTask already, so watching fork/join tasks costs several times as much; create the cache with -XX:-AOTClassLinking to avoid that");
    }
  }

  private static boolean usesAotCache() {
    // The JDK gives null for a JVM that has no arguments.
    for (String argument : Objects.requireNonNullElse(VM.getRuntimeArguments(), new String[0])) {
      if (argument.startsWith("-XX:AOTCache=")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader != null || redefined != null || !TASK.equals(name)) {
      return null;
    }
    ClassReader reader = ClassFiles.reader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;
    writer.visitField(access, TaskStore.FIELD_NAME, "Ljava/lang/Object;", null, null).visitEnd();
    writer.visitField(access, TaskStore.STAMP_NAME, "J", null, null).visitEnd();
    return writer.toByteArray();
  }
}
